"""The steps of a scenario test: moves, and checks of the table."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from kfdsl.engine.game import Game
from kfdsl.engine.moves.notation import EXAMPLES, LONGEST_MOVE, read_move
from kfdsl.engine.moves.types import DONE, Bid, Move, Pass, Use
from kfdsl.engine.scoring.sheet import score_sheet
from kfdsl.engine.scoring.stocks import scoring_heaps
from kfdsl.engine.state.state import NOBODY, Scope
from kfdsl.language.vocabulary import EVERY_PIECE
from kfdsl.model.payments import counts_of
from kfdsl.model.pieces import goods_in
from kfdsl.model.places import SCREEN, is_field, tile_of
from kfdsl.records.name_lookup import NOTHING, Amount, Mentions, listed, trimmed
from kfdsl.records.score_lines import sheet_lines
from kfdsl.support.diagnostics import AmbiguousMove, Diagnostic, IllegalMove, LocatedText, MalformedMove
from kfdsl.support.spelling import identifier, listing, misspelt

_MOVES_SHOWN = 8
_CHECKS = ("cannot", "has", "owns", "scores", "wins", "is")
_POINTS = r"([-\u2212]?[0-9]{1,30})(?:\s+points?)?"
_NOT_ASKED = 'a choice with one answer is made at once, such as "done" where nothing can be moved or paid'
_FORMS = (
    'a step is a move, such as "Ann pass" or "Ann cannot pass", or a check:\n'
    '"Ann has 2 PIECE", "Ann owns TILE", "Ann scores 12", "Ann wins", "nobody wins", "Ann is next",\n'
    '"TILE holds 2 PIECE", "TILE is upgraded", "TILE is not upgraded", "season is NAME", "game is over"'
)


class Unmet(Exception):
    """A step did not hold."""

    def __init__(self, expected: str, found: str, details: Sequence[str] = ()) -> None:
        self.expected, self.found, self.details = expected, found, details


Step = Callable[[Game], None]


def _expect(holds: bool, expected: str, found: str, details: Sequence[str] = ()) -> None:
    if not holds:
        raise Unmet(expected, found, details)


def _decisions(game: Game) -> Iterator[int]:
    """Who decides now, and again each time that an optional choice was closed."""
    while (seat := game.seat) is not None:
        yield seat
        if not game.decision.is_optional or DONE not in game.legal_moves():
            return
        game.play(DONE)


def _waiting_for(game: Game) -> str:
    if game.seat is None:
        return "the game is over"
    return f"{game.names[game.seat]} must {game.decision.prompt(game.table)}"


def _some_moves(game: Game, like: Move) -> list[str]:
    words = set(like.text.split())
    moves = sorted(map(str, game.legal_moves()), key=lambda text: -len(words.intersection(text.split())))
    more = f" and {len(moves) - _MOVES_SHOWN} more" * (len(moves) > _MOVES_SHOWN)
    return [f"legal moves: {'; '.join(moves[:_MOVES_SHOWN])}{more}"] if moves else []


@dataclass(frozen=True)
class Attempt:
    seat: int
    move: Move

    def must_be_legal(self, game: Game) -> None:
        expected, refusals = f'{game.names[self.seat]} can play "{self.move}"', []
        for seat in _decisions(game):
            if seat == self.seat:
                try:
                    return game.play(self.move)
                except AmbiguousMove as error:
                    raise Unmet(expected, str(error)) from None
                except IllegalMove as error:
                    if str(error) != _waiting_for(game):  # this choice takes that sort of move
                        refusals.append(Unmet(expected, str(error), _some_moves(game, self.move)))
        hints = [] if isinstance(self.move, Bid | Use | Pass) else [_NOT_ASKED]
        raise refusals[0] if refusals else Unmet(expected, _waiting_for(game), hints)

    def must_be_refused(self, game: Game) -> None:
        name, trial, was_asked = game.names[self.seat], game.copy(), False
        expected = f'{name} is refused "{self.move}"'
        for seat in _decisions(trial):
            if seat == self.seat:
                was_asked = True
                try:
                    trial.decision.check(trial.table, self.move)
                except AmbiguousMove as error:
                    raise Unmet(expected, f"it is legal in more than one way: {error}") from None
                except IllegalMove:
                    continue
                raise Unmet(expected, "it is legal")
        _expect(was_asked, expected, f"it is not {name}'s decision: {_waiting_for(trial)}")


def _count(game: Game, subject: str, amounts: Sequence[Amount], counts: Sequence[int]) -> None:
    there = [sum(counts[kind] for kind in amount.name.kinds) for amount in amounts]

    def saying(numbers: Sequence[int]) -> str:
        names = (amount.name for amount in amounts)
        pairs = zip(numbers, names, strict=True)
        return f"{subject} {' and '.join(f'{n} {name.id if n == 1 else name.ids}' for n, name in pairs)}"

    wanted = [amount.number for amount in amounts]
    everything = game.rules.names.goods_text(goods_in(counts))
    named = {kind for amount in amounts if not amount.name.is_family for kind in amount.name.kinds}
    says_more = any(kind not in named for kind, _ in goods_in(counts))
    _expect(there == wanted, saying(wanted), saying(there), [f"in all, {subject} {everything}"] * says_more)


def _has(seat: int, amounts: Sequence[Amount], game: Game) -> None:
    try:
        _count(game, f"{game.names[seat]} has", amounts, game.table.players[seat].screen)
    except Unmet as unmet:
        if any(not amount.name.mask & game.rules.pieces.on_screen for amount in amounts):
            unmet.details = [*unmet.details, '"has" looks behind the screen; for a tile, write "TILE holds"']
            unmet.details += _lying_in_village(seat, amounts, game)
        raise


def _lying_in_village(seat: int, amounts: Sequence[Amount], game: Game) -> list[str]:
    """What lies where in a village, as lines that are each a step that would hold."""
    kinds, names = {kind for amount in amounts for kind in amount.name.kinds}, game.rules.names
    by_place: dict[int, list[tuple[int, int]]] = {}
    for place, kind, count in scoring_heaps(game.table, seat):
        if place != SCREEN and kind in kinds:
            by_place.setdefault(place, []).append((kind, count))
    return [
        f"{names.place(place)} holds {names.goods_text(tuple(goods))}" for place, goods in by_place.items()
    ]


def _holds(place: int, amounts: Sequence[Amount], game: Game) -> None:
    """Check the pieces at a place. A tile holds the animals of all its fields too."""
    table, every = game.table, (1 << len(game.table.bag)) - 1
    heaps = table.heaps_here(Scope(0, tile_of(place)), every)
    if is_field(place):
        heaps = [heap for heap in heaps if heap.place == table.whole_field(place)]
    _count(game, f"{game.rules.names.place(place)} holds", amounts, counts_of(heaps, len(table.bag)))


def _owner(game: Game, tile: int) -> int:
    """The seat that owns a tile, a card or an attachment."""
    table = game.table
    host = next((host for host, items in table.attached.items() if tile in items), tile)
    return next(
        (seat for seat, player in enumerate(table.players) if tile in player.cards), table.owners[host]
    )


def _owns(seat: int, tiles: Sequence[int], game: Game) -> None:
    for tile in tiles:
        name, owner = game.rules.tiles[tile].id, _owner(game, tile)
        nobody = "it is still on offer" if tile in game.table.offer else "nobody owns it"
        found = nobody if owner == NOBODY else f"{game.names[owner]} owns it"
        _expect(owner == seat, f"{game.names[seat]} owns {name}", found)


def _scores(seat: int, points: int, game: Game) -> None:
    name, sheet = game.names[seat], score_sheet(game.table, seat)
    lines = sheet_lines(game.table, seat, sheet)
    details = [f"{line.points:>3} {line.source}: {line.reason}" for line in lines]
    _expect(sheet.total == points, f"{name} scores {points}", f"{name} scores {sheet.total}", details)


def _wins(seat: int | None, game: Game) -> None:
    winners = game.winners()
    names = listing([game.names[winner] for winner in winners] or ["nobody"])
    found = f"{names} {'win' if winners[1:] else 'wins'}"
    scores = ", ".join(f"{name} {total}" for name, total in zip(game.names, game.scores(), strict=True))
    holds, who = (not winners, "nobody") if seat is None else (seat in winners, game.names[seat])
    _expect(holds, f"{who} wins", found, [f"scores: {scores}"])


def _is_next(seat: int | None, game: Game) -> None:
    for _ in _decisions(game):
        pass
    expected = "the game is over" if seat is None else f"{game.names[seat]} is next"
    _expect(game.seat == seat, expected, _waiting_for(game))


def _is_upgraded(tile: int, upgraded: bool, game: Game) -> None:
    sayings = [f"{game.rules.tiles[tile].id} is {state}" for state in ("not upgraded", "upgraded")]
    _expect(game.table.is_upgraded(tile) == upgraded, sayings[upgraded], sayings[not upgraded])


def _season_is(season: int, game: Game) -> None:
    seasons, now = game.rules.seasons, game.table.season
    found = f"season is {seasons[now].id}" if now >= 0 else "the set-up goes on"
    _expect(now == season, f"season is {seasons[season].id}", found, [_waiting_for(game)])


class StepReader:
    """Reads the steps of one test. A step with a mistake is reported, and gives None."""

    def __init__(self, mentions: Mentions, names: Sequence[str]) -> None:
        self._mentions, self._names = mentions, names

    def read(self, text: LocatedText) -> Step | None:
        if len(text) > LONGEST_MOVE:
            message = f"this step is longer than the limit of {LONGEST_MOVE:,} letters"
            self._mentions.refuse("too-large", message, text)
            return None
        words = list(re.finditer(r"\S+", text))
        seats = {identifier(name): seat for seat, name in enumerate(self._names)}
        splits = [(trimmed(text, 0, word.start()), word) for word in words[1:32]]
        named = [(seats[identifier(name)], word) for name, word in splits if identifier(name) in seats]
        for seat, word in reversed(named):
            if word[0].lower() in EXAMPLES:
                attempt = self.attempt(seat, trimmed(text, word.start(), len(text)))
                return attempt.must_be_legal if attempt else None
            if word[0].lower() in _CHECKS and not self._is_about_the_table(text):
                return self._check(seat, word[0].lower(), trimmed(text, word.end(), len(text)))
        if match := self._is_about_the_table(text):
            return self._table_check(text, match)
        if text.lower().split() == ["nobody", "wins"]:
            return lambda game: _wins(None, game)
        verbs = [*EXAMPLES, *_CHECKS]
        if named:
            verb = trimmed(text, *named[-1][1].span())
            message = f'"{verb}" is neither a move nor a check'
            self._mentions.mistakes.append(
                misspelt("bad-step", message, verb.lower(), verb.span, verbs, _FORMS)
            )
        elif name := next(
            (name for name, word in splits if word[0].lower() in verbs and word[0] != "is"), None
        ):
            self._mentions.seat(name, self._names)
        else:
            self._mentions.refuse("bad-step", "this step is neither a move nor a check", text, _FORMS)
        return None

    def attempt(self, seat: int, text: LocatedText) -> Attempt | None:
        try:
            return Attempt(seat, read_move(text, self._mentions.rules, self._names))
        except MalformedMove as error:
            self._mentions.mistakes.append(_malformed(error, text))
            return None

    @staticmethod
    def _is_about_the_table(text: str) -> re.Match[str] | None:
        return re.fullmatch(
            r"(?:the\s+)?(?:(?P<over>game\s+is\s+over)|season\s+is\s+(?!next$)(?P<season>.+))"
            r"|(?P<tile>.{1,80}?)\s+(?:holds\s+(?P<goods>.+)|is\s+(?P<not>not\s+)?upgraded)",
            text,
            re.IGNORECASE,
        )

    def _table_check(self, text: LocatedText, match: re.Match[str]) -> Step | None:
        if match["over"]:
            return lambda game: _is_next(None, game)
        if match["season"]:
            season = self._mentions.season(trimmed(text, *match.span("season")))
            return None if season is None else lambda game: _season_is(season, game)
        named = trimmed(text, *match.span("tile"))
        tile = self._mentions.place(named) if match["goods"] else self._mentions.tile(named)
        amounts = self._amounts(trimmed(text, *match.span("goods"))) if match["goods"] else None
        if tile is None:
            return None
        if amounts is None:
            return lambda game: _is_upgraded(tile, not match["not"], game)
        return lambda game: _holds(tile, amounts, game)

    def _amounts(self, text: LocatedText) -> list[Amount]:
        if text.lower() in NOTHING:
            return [Amount(0, self._mentions.rules.pieces.names[EVERY_PIECE], text)]
        return self._mentions.amounts(text)

    def _check(self, seat: int, verb: str, rest: LocatedText) -> Step | None:
        """The check of a player that has one of the verbs of _CHECKS."""
        match verb:
            case "cannot" if attempt := self.attempt(seat, rest):
                return attempt.must_be_refused
            case "has":
                return partial(_has, seat, self._amounts(rest))
            case "owns":
                tiles = map(self._mentions.tile, listed(rest) or [rest])
                return partial(_owns, seat, [tile for tile in tiles if tile is not None])
            case "scores" if found := self._match(_POINTS, rest, seat, "scores 12"):
                return partial(_scores, seat, int(found[1].replace("\u2212", "-")))
            case "wins" if self._match("", rest, seat, "wins"):
                return partial(_wins, seat)
            case "is" if self._match("next", rest, seat, "is next"):
                return partial(_is_next, seat)
        return None

    def _match(self, pattern: str, rest: LocatedText, seat: int, example: str) -> re.Match[str] | None:
        match = re.fullmatch(pattern, rest, re.IGNORECASE)
        if not match:
            message = f'"{rest[:60]}" does not belong here' if rest else "this check stops too soon"
            self._mentions.refuse("bad-step", message, rest, f'write "{self._names[seat]} {example}"')
        return match


def _malformed(error: MalformedMove, text: LocatedText) -> Diagnostic:
    """The refusal of a move's text, at the word that it quotes."""
    message, _, help = str(error).rpartition(": ")
    mistake = Diagnostic("bad-move", message or help, text.span, help if message else "")
    quoted = re.search(r'"([^"]+)"', message)
    word = quoted and re.search(rf"(?<!\w){re.escape(quoted[1])}(?!\w)", text, re.IGNORECASE)
    return replace(mistake, span=text.locate(*word.span())) if word else mistake
