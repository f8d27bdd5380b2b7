"""The judge: which tests each tile, each pair and the game must pass, and in which order."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from math import fsum, inf
from statistics import fmean

from kfdsl.lab.executors.work import Work
from kfdsl.lab.judge.bench import Bench, Verdicts
from kfdsl.lab.judge.experiment import Experiment, Method, methods_for, possible_deeds
from kfdsl.lab.judge.findings import Finding, Judgement, Judgements, Suggestion
from kfdsl.lab.judge.of_the_game import ANOTHER_GAME, DIFFERENT, WARPS, change_in, seat_leads
from kfdsl.lab.judge.peers import Comparison
from kfdsl.lab.judge.scale import is_relative
from kfdsl.lab.judge.sequential import LOOKS, Band, Interval, Risks
from kfdsl.lab.judge.tuning import Change, search
from kfdsl.lab.study import MOST_GAMES
from kfdsl.language.ruleset import Ruleset, Tile
from kfdsl.support.spelling import counted, listing, spoken

RISK = 0.05
_USUAL_PLAYERS = 4
_MOST_PAIRS = 10
TESTS_OF_A_TILE = 12  # at each count: both ends of owning, and one end each of access and of the scores
_GLANCE = LOOKS[2]
_DROP = 4.0  # in points: how much less than usual a tile must be worth at another count to be weak there
_NEAR = 2.0  # in points: how far below the weakest of its deck a tile can be, and still be like it
_DECISIVE = 2.0  # times the limit of a deck, or the usual spread of the leads
_STRONG_OR_WEAK: Verdicts = {"above": "strong", "below": "weak", "within": "fair"}


class Judge:
    """Judges a pack on one series of seeds. `answer` holds what is sure so far.

    Without `players`, it looks at the usual count, the fewest and the most. `tell` is given each judgement
    whenever one of its findings is sure, with that finding, and with None once its verdict is.
    """

    def __init__(
        self,
        pack: Comparison,
        players: int | None = None,
        bot: str = "greedy",
        seed: int = 1,
        tell: Callable[[Judgement, Finding | None], object] = lambda judgement, finding: None,
        progress: Callable[[str, int], object] = lambda doing, games: None,
    ) -> None:
        self._pack, self._players, self._tell = pack, players, tell
        self._bench, self._risk = Bench(bot, progress), RISK
        self._bench.first_seed = seed * MOST_GAMES
        self.answer = Judgements()

    def work(self, tiles: Sequence[Tile] | None = None, suggests: bool = True) -> Work[Judgements]:
        """Judges these tiles and their pairs, or else all that the pack adds, and its game too."""
        answer, pack = self.answer, self._pack
        subjects = pack.added_tiles if tiles is None else tiles
        players = self._counts(pack.rules.player_counts)[0]
        givable = [tile for tile in subjects if Method.OWNING in methods_for(pack.rules, tile, players)]
        pairs = pack.feeding_pairs(givable)
        answer.untried_pairs, pairs = len(pairs[_MOST_PAIRS:]), pairs[:_MOST_PAIRS]
        self._risk = RISK / (len(subjects) + len(pairs) + (tiles is None))
        for tile in subjects:
            answer.tiles.append((yield from self._told(self._of_tile(pack, tile))))
        for pair in pairs:
            answer.pairs.append((yield from self._told(self._of_pair(pack, pair, players))))
        if tiles is None:
            answer.game = yield from self._told(self._of_game())
        for judgement in answer.worst_first() if suggests else ():
            if judgement.tiles and judgement.has_fault:
                judgement.suggestion = yield from self._suggest(judgement)
                judgement.was_tuned = True
        return answer

    def _told(self, work: Work[Judgement]) -> Work[Judgement]:
        before = self._bench.games
        judgement = yield from work
        judgement.games = self._bench.games - before
        self._tell(judgement, None)
        return judgement

    def _note(self, judgement: Judgement, finding: Finding, pack: Comparison) -> None:
        judgement.findings.append(finding)
        if pack is self._pack:  # and not one with a number that is only being tried
            self._tell(judgement, finding)

    def _counts(self, possible: Sequence[int]) -> list[int]:
        """The numbers of players to look at, with the usual first."""
        if self._players or not possible:
            return [self._players or _USUAL_PLAYERS]
        usual = min(possible, key=lambda count: abs(count - _USUAL_PLAYERS))
        return list(dict.fromkeys([usual, min(possible), max(possible)]))

    def _experiment(self, game: Ruleset, method: Method, tiles: Sequence[Tile], players: int) -> Experiment:
        return Experiment(
            game, method, tuple(game.tile_ids[tile.id] for tile in tiles), players, self._bench.bot
        )

    def _of_tile(self, pack: Comparison, tile: Tile) -> Work[Judgement]:
        judgement, game = Judgement((tile,)), pack.game_for(tile)
        counts = self._counts([count for count in game.player_counts if tile.is_used_with(count)])
        played: list[Experiment] = []
        for players in counts:
            self._bench.doing = f"{tile.name} with {counted(players, 'player')}"
            methods = methods_for(game, game.tiles[game.tile_ids[tile.id]], players)
            trials = {method: self._experiment(game, method, [tile], players) for method in methods}
            played += trials.values()
            owning, access = trials.get(Method.OWNING), trials.get(Method.ACCESS)
            if owning or access:
                yield from self._test_leads(pack, judgement, owning, access, counts[0])
            elif not (trials and game.decks[tile.deck].is_shared):
                judgement.obstacle = f"With {counted(players, 'player')} nobody can win it or buy it."
            if Method.ORDINARY in trials:
                yield from self._test_scores(pack, judgement, trials[Method.ORDINARY], players == counts[0])
            if judgement.verdict in ("strong", "warps"):
                break
        self._sum_up(judgement, played)
        return judgement

    def _test_leads(
        self,
        pack: Comparison,
        judgement: Judgement,
        owning: Experiment | None,
        access: Experiment | None,
        usual: int,
    ) -> Work[None]:
        """Tests what a tile gives its owner, and what it gives one who has it to themselves."""
        (tile,), found = judgement.tiles, None
        if access:
            found = yield from self._test_lead(pack, judgement, access, usual)
            if found.verdict != "strong" or not owning:
                self._note(judgement, found, pack)
        if not owning:
            return
        is_strong = found is not None and found.verdict == "strong"
        # A tile that gives its owner little is not weak if its cargo or its uses make up for that.
        makes_up = inf if is_strong or is_relative(pack.rules, tile) else -inf
        if access and makes_up < 0 and (yield from self._bench.mean(owning, "lead")) < _DROP:
            leads = yield from self._bench.values(access, "lead", None, _GLANCE)
            makes_up = Interval.of(leads, self._risk / 2).low
        until = _GLANCE if is_strong else LOOKS[-1]
        owned = yield from self._test_lead(pack, judgement, owning, usual, makes_up, until)
        self._note(judgement, owned, pack)
        if found and is_strong:
            is_decisive = tile.has_use and found.interval.low > _DECISIVE * found.band.high
            warps = is_decisive and owned.band.side_of(owned.interval.mean) != "above"
            self._note(judgement, found._replace(verdict="warps") if warps else found, pack)

    def _test_lead(
        self,
        pack: Comparison,
        judgement: Judgement,
        experiment: Experiment,
        usual: int,
        makes_up: float = -inf,
        until: int = LOOKS[-1],
    ) -> Work[Finding]:
        """Sets the favoured seat's lead beside the deck's. It cannot be too low if `makes_up` is not."""
        (tile,), bench, method = judgement.tiles, self._bench, experiment.method
        peers, deck = pack.game_of_peers(tile), pack.rules.decks[tile.deck].id
        test = partial(bench.test, experiment, "lead", None, risks=Risks.of(self._risk, TESTS_OF_A_TILE))
        scale = yield from bench.scale(peers, deck, method, usual)
        if scale is None:
            judgement.obstacle = f"The {spoken(deck)} deck has no other tile to set it beside."
            return (yield from test(Band(-inf, inf), verdicts={}))
        if method is Method.OWNING or not judgement.peers:
            judgement.peers = scale.peers
        band = scale.band
        if makes_up > band.low and (yield from bench.mean(experiment, "lead")) < band.high:
            band = band._replace(low=-inf)
        if first := next((each for each in judgement.findings if each.measure == method), None):
            # This is another count, where only a clear drop is a new fault.
            band = band._replace(low=min(band.low, first.interval.mean - _DROP))
        finding = yield from test(band, verdicts=_STRONG_OR_WEAK, until=LOOKS[1])
        if finding.verdict == "fair":  # so nobody need wait for the deck to be measured at this count too
            return finding
        here = yield from bench.scale(peers, deck, method, experiment.players)
        finding = yield from test(band | here.band if here else band, verdicts=_STRONG_OR_WEAK, until=until)
        # The lowest limit is for tiles that do nothing. One that is played is weak only below its deck.
        share_played = fmean(bool(one.deeds) for one in bench.played(experiment))
        is_played = method is Method.OWNING and share_played > 0.5
        weakest, (mean, _, high) = min(peer.worth for peer in scale.peers), finding.interval
        is_like_a_peer = min(high, mean + _NEAR) > weakest
        if finding.verdict == "weak" and is_played and is_like_a_peer:
            return finding._replace(verdict="undecided")
        return finding

    def _test_scores(
        self, pack: Comparison, judgement: Judgement, games: Experiment, is_usual: bool
    ) -> Work[None]:
        """Sets ordinary games with the tile beside games without it."""
        (tile,) = judgement.tiles
        control = self._experiment(pack.game_without(tile, tile), Method.ORDINARY, [], games.players)
        if is_usual:
            judgement.usual["score without"] = yield from self._bench.mean(control, "score")
            yield from self._bench.mean(games, "score")
        # A shared card has no owner, so only the spread of the scores shows that it favours somebody.
        figures = ANOTHER_GAME if pack.rules.decks[tile.deck].is_shared else ["score"]
        # Where scores are low, a large share of them can still be less than one fair tile brings.
        least = max((each.band.high for each in judgement.findings if each.measure == "owning"), default=0)
        for figure in figures if judgement.verdict not in ("strong", "warps") else ():
            risks, share = Risks.of(self._risk, TESTS_OF_A_TILE), ANOTHER_GAME[figure]
            finding = yield from change_in(self._bench, figure, share, games, control, risks, WARPS, least)
            self._note(judgement, finding, pack)

    def _sum_up(self, judgement: Judgement, played: Sequence[Experiment]) -> None:
        """Notes what the bots did with the tiles in the experiments, and what they never did."""
        rounds = {each: self._bench.played(each) for each in played}
        done = {
            (each.rules.tiles[tile].id, deed)
            for each in played
            for one in rounds[each]
            for tile, deed in one.deeds
        }
        judgement.undone = [
            deed
            for tile in (judgement.tiles if played else ())
            for deed in possible_deeds(self._pack.rules, tile)
            if (tile.id, deed) not in done
        ]
        for each in played:
            if rounds[each] and each.players == played[0].players:
                figures = [one.figures for one in rounds[each]]
                means = {
                    name: fmean(one[name] for one in figures if name in one)
                    for one in figures
                    for name in one
                }
                if each.method is Method.ORDINARY:
                    means["won"] = fmean("price" in one for one in figures)
                judgement.usual = means | judgement.usual

    def _of_pair(self, pack: Comparison, pair: Sequence[Tile], players: int) -> Work[Judgement]:
        """Gives one seat both tiles. They answer only for what they are worth beyond their limits alone."""
        judgement, limits = Judgement(tuple(pair)), []
        self._bench.doing = listing([tile.name for tile in pair])
        for alone in (each for each in self.answer.tiles if each.tiles[0].id in {tile.id for tile in pair}):
            owning = [each for each in alone.findings if (each.measure, each.players) == ("owning", players)]
            for finding in owning:
                limit = finding.band.high
                if finding.verdict == "strong":  # perhaps only because its owner can win the other too
                    tile, other = sorted(pair, key=lambda one: one.id != alone.tiles[0].id)
                    apart = self._experiment(pack.game_without(tile, other), Method.OWNING, [tile], players)
                    leads = yield from self._bench.values(apart, "lead", None, _GLANCE)
                    limit = max(limit, Interval.of(leads, self._risk / 2).high)
                limits.append(limit)
        if len(limits) < len(pair) or inf in limits:
            judgement.obstacle = "One of them has no scale to be set beside."
            return judgement
        experiment = self._experiment(pack.game_for(*pair), Method.OWNING, pair, players)
        band, risks = Band(-inf, round(fsum(limits), 1)), Risks.of(self._risk, 1)
        self._note(
            judgement,
            (yield from self._bench.test(experiment, "lead", None, band, risks, _STRONG_OR_WEAK)),
            pack,
        )
        self._sum_up(judgement, [experiment])
        return judgement

    def _of_game(self) -> Work[Judgement]:
        pack, bench, judgement = self._pack, self._bench, Judgement(())
        counts = self._counts(pack.rules.player_counts)
        risks = Risks.of(self._risk, 2 * sum(2 * players + len(DIFFERENT) for players in counts))
        for players in counts:
            bench.doing = f"the game with {counted(players, 'player')}"
            games, usual = (
                self._experiment(each, Method.ORDINARY, [], players)
                for each in (pack.rules, pack.origin or pack.rules)
            )
            if not pack.origin or players not in pack.origin.player_counts:
                judgement.obstacle, usual = (
                    f"It has no parent for {counted(players, 'player')} to be set beside.",
                    games,
                )
            judgement.culprit = self._culprit(players, (yield from bench.mean(usual, "spread")))
            if judgement.culprit:
                break
            judgement.findings += yield from seat_leads(bench, games, usual, risks)
            for figure, share in DIFFERENT.items() if usual is not games else ():
                if judgement.verdict not in ("warps", "differs"):
                    verdicts: Verdicts = {"above": "differs", "below": "differs", "within": "same"}
                    judgement.findings.append(
                        (yield from change_in(bench, figure, share, games, usual, risks, verdicts))
                    )
            if judgement.verdict == "warps":
                break
        return judgement

    def _culprit(self, players: int, spread: float) -> Judgement | None:
        """A tile that decides the game at this count: it warps it, or its lead dwarfs the usual ones."""
        for judgement in self.answer.tiles:
            worst = judgement.worst
            if not (worst and judgement.has_fault and worst.players == players):
                continue
            if worst.verdict == "warps" or (spread and worst.interval.low > _DECISIVE * spread):
                return judgement
        return None

    def _suggest(self, judgement: Judgement) -> Work[Suggestion | None]:
        """Looks for the smallest change of one number after which the tiles pass every test on new seeds."""
        fault, bench, pack = judgement.worst, self._bench, self._pack
        assert fault
        ids, names = [tile.id for tile in judgement.tiles], listing([tile.name for tile in judgement.tiles])

        def repeated(rules: Ruleset) -> tuple[Comparison, list[Tile], Experiment]:
            changed, tiles = Comparison(rules, pack.parent), [rules.tiles[rules.tile_ids[id]] for id in ids]
            return (
                changed,
                tiles,
                self._experiment(changed.game_for(*tiles), fault.experiment.method, tiles, fault.players),
            )

        def probe(rules: Ruleset) -> Work[float]:
            bench.doing = f"other numbers for {names}"
            return (yield from bench.mean(repeated(rules)[2], fault.figure, fault.control))

        def confirm(change: Change, rules: Ruleset) -> Work[Suggestion | None]:
            changed, tiles, _ = repeated(rules)
            bench.first_seed += LOOKS[-1]  # as the number was picked for doing well on the old seeds
            again = yield from (
                self._of_pair(changed, tiles, fault.players) if ids[1:] else self._of_tile(changed, tiles[0])
            )
            bench.first_seed -= LOOKS[-1]
            mended = [each for each in again.findings if each.measure == fault.measure]
            if any(each.verdict != "fair" for each in mended) or again.verdict in (
                "strong",
                "warps",
                fault.verdict,
            ):
                return None
            interval = next((each.interval for each in mended if each.players == fault.players), None)
            return interval and Suggestion(change, interval, again.verdict)

        return (yield from search(pack, judgement.tiles, fault.interval.mean, fault.band, probe, confirm))
