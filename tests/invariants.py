"""Plays random games, and checks at every decision what must hold in any game of any pack."""

import random
from functools import lru_cache
from itertools import chain
from operator import le

from kfdsl import Game, IllegalMove
from kfdsl.engine.game import View
from kfdsl.engine.moves.notation import read_move
from kfdsl.engine.moves.types import Bid, Done, Pass, Use
from kfdsl.engine.state.chance import Chance
from kfdsl.engine.state.decks import left_in_deck
from kfdsl.engine.state.powers import Powers
from kfdsl.engine.state.state import Player
from kfdsl.engine.state.table import Table, Task
from kfdsl.engine.state.zones import HIDDEN_TILES, ZONES, Contents, Visibility, holders, tiles_in
from kfdsl.engine.turns.move_grid import MoveGrid
from kfdsl.engine.turns.turn import Turn
from kfdsl.engine.visibility import Backs
from kfdsl.model.named_rules import SCREEN_OPEN
from kfdsl.model.pieces import size
from kfdsl.model.sorts import Sort
from kfdsl.support.mypyc_compat import attributes_of
from tests.candidates import is_another_spelling, random_candidate

MOST_DECISIONS = 20_000
COMBINED = (("harbour", "quick"), ("long", "quick"), ("long", "open", "harbour", "tabletop"))
SHIPPED = ("base", "tabletop", "quick", "long", "open", "harbour")
EXPANSIONS = ("farmers", "merchants", "promos")
VARIANTS = ("farmers_variant", "merchants_variant", "mixed_ability")
ORIGINALS = ("solo", "duel", "events", "market_day")
_PLAIN = {int, bool, str, tuple}
_TAKEN_APART = (Table, Player, Task, Chance, View, Backs)


class Broken(AssertionError):
    """An invariant does not hold."""


def require(holds, what):
    if not holds:
        raise Broken(what)


def play_checked(rules, players, seed, every_move=False, is_light=False):
    """Gives the finished game. Each listed move is put to the engine's check; `every_move` plays each too.

    A game that `is_light` is checked only for where its pieces and tiles are, which is several times as fast.
    """
    game, dice = Game(rules, players, seed), random.Random(seed)
    for decision in range(MOST_DECISIONS):
        try:
            check_pieces(game.table)
            check_tiles(game.table)
            if not is_light:
                is_choosing = any(player.packet or player.chosen for player in game.table.players)
                for seat in range(players) if is_choosing else [decision % players]:
                    check_view(game, seat, dice)
            if game.is_over:
                check_end(game)
                return game
            if is_light:
                game.play(thrifty_move(game.legal_moves(), dice))
            else:
                _check_and_play(game, dice, every_move)
        except Exception as error:
            error.add_note(f"{rules.name}, {players} players, seed {seed}, decision {decision}")
            error.add_note(f"after: {'; '.join(str(move) for _, move in game.history[-8:])}")
            raise
    raise Broken(f"the game does not end: {rules.name}, {players} players, seed {seed}")


def play_out(rules, players, seed):
    game, dice = Game(rules, players, seed), random.Random(seed)
    while not game.is_over:
        game.play(thrifty_move(game.legal_moves(), dice))
    return game


def thrifty_move(moves, dice):
    """The better of a few random moves: an even choice spends all workers at once, and reaches few rules."""
    return min(dice.choices(moves, k=dice.choice((1, 3, 8))), key=_waste)


def _waste(move):
    if isinstance(move, Bid):
        return move.workers
    if isinstance(move, Use):
        return size(move.workers)
    return 3 if isinstance(move, Pass | Done) else 0


def snapshot(thing):
    """Equal for equal tables or views of one Ruleset. It reaches every slot, so a new one is covered too."""
    if isinstance(thing, list):
        return [snapshot(part) for part in thing] if thing and type(thing[0]) not in _PLAIN else thing[:]
    if isinstance(thing, dict):
        return [(key, snapshot(part) if isinstance(part, Backs) else part) for key, part in thing.items()]
    if isinstance(thing, MoveGrid):  # a cache, which `check_kept_moves` holds to the table
        return None
    if isinstance(thing, Powers):
        return thing.fixed_rules, thing.triggers
    if isinstance(thing, _TAKEN_APART):
        fields = attributes_of(thing).values()
        return type(thing), [field if type(field) in _PLAIN else snapshot(field) for field in fields]
    return thing


def check_pieces(table):
    """No piece is made or lost, and each lies where one of its kind can."""
    kinds = table.rules.pieces.kinds
    screens = [player.screen for player in table.players]
    counts = [0] * len(kinds)
    for kind, count in chain.from_iterable(pieces_in(table, zone) for zone in ZONES):
        require(count > 0, "a count is negative, or a group of pieces is empty")
        counts[kind] += count
    in_sight = set(_in_sight(table))
    held = [tile for tile, pieces in enumerate(table.holds) if pieces != table.nothing]
    require(in_sight.issuperset(held), "pieces lie on a tile that is not in play")
    for player in table.players:
        require(all(map(le, player.known, player.screen)), "a piece is remembered that is not there")
        fields = player.village.fields().all if player.herds else ()
        require(
            all(field in fields and any(herd) for field, herd in player.herds.items()), "a herd has no field"
        )
    for kind, count in zip(kinds, counts, strict=True):
        require(count == kind.count, f"there are {count} {kind.id} in play, not {kind.count}")
    for kind in (kind for kind in kinds if not kind.on_screen):
        require(not any(screen[kind.index] for screen in screens), f"{kind.id} is behind a screen")


def _in_sight(table):
    return [
        tile for zone in ZONES if zone.visibility is Visibility.EVERYONE for tile in tiles_in(table, zone)
    ]


def check_tiles(table):
    """A tile is in one place at most, shows one face, and has the owner who holds it."""
    secret = [tile for zone in HIDDEN_TILES for tile in tiles_in(table, zone)]
    tiles, cards = _in_sight(table) + secret, [card for player in table.players for card in player.cards]
    require(len({table.lookups.tiles[tile].faces for tile in tiles}) == len(tiles), "a tile is in two places")
    require(all(table.dealt >> tile & 1 for tile in tiles), "a tile in play could be drawn again")
    require(
        not any(table.shown >> tile & 1 for tile in secret if tile not in cards),
        "a tile in a hand counts as seen",
    )
    for seat, player in enumerate(table.players):
        require(player.village.spots.keys() <= set(player.owned), "a village holds a tile of nobody's")
        bids = {tile for tile, site in table.sites.items() if site.stake_of(seat)}
        require(sorted(player.staked) == sorted(bids), "a player's list of bids differs from the tiles'")
        require(all(table.owners[tile] == seat for tile in player.owned), "a tile has two owners")
    hosts = {*table.boats, *(tile for player in table.players for tile in player.village.spots)}
    require(hosts.issuperset(table.attached), "an attachment is on no boat and in no village")
    require(len(table.face_down) == len(table.face_down_on), "a face-down card is on no boat")


def check_view(game, seat, dice):
    """Two games that differ only in what a seat cannot see look the same from that seat."""
    other = with_other_secrets(game, seat, dice)
    require(snapshot(game.view(seat)) == snapshot(other.view(seat)), "a view shows something hidden")


def with_other_secrets(game, seat, dice):
    twin = game.copy()
    table = twin.table
    table.chance = Chance(dice.getrandbits(32))
    rivals = [rival for rival in range(len(table.players)) if rival != seat]
    hidden = _hidden_screens(table, rivals)
    for rival in hidden:
        other = table.players[dice.choice(hidden)]
        _swap_a_piece(table, table.players[rival], other.screen, other.known, dice)
        _swap_a_piece(table, table.players[rival], table.bag, table.nothing, dice)
    if _hidden_screens(table, rivals) != hidden:  # the rule itself can count pieces
        return game
    for zone in HIDDEN_TILES:
        for owner, holder in enumerate(holders(table, zone)):
            if zone.visibility is Visibility.NOBODY or owner in (hidden if zone.is_screened else rivals):
                tiles = getattr(holder, zone.attribute)
                setattr(holder, zone.attribute, tuple(_another_tile(table, tile, dice) for tile in tiles))
    return twin


def _hidden_screens(table, rivals):
    """Screens are lifted for the scoring."""
    is_lifted = table.by_hand or not table.agenda
    return [] if is_lifted else [rival for rival in rivals if not table.rule(SCREEN_OPEN, rival)]


def _swap_a_piece(table, player, other, known_there, dice):
    """Within a family, for all saw how many of each family went where, and never one that all saw arrive."""
    kinds, screen = table.rules.pieces.kinds, player.screen
    if held := [kind for kind in kinds if screen[kind.index] > player.known[kind.index] and kind.family]:
        mine = dice.choice(held)
        theirs = [k for k in kinds if other[k.index] > known_there[k.index] and k.family is mine.family]
        if theirs and (other is not table.bag or mine.blind or mine.returns_blind):
            for kind, change in ((mine, -1), (dice.choice(theirs), 1)):
                screen[kind.index] += change
                other[kind.index] -= change


def _another_tile(table, tile, dice):
    if table.shown >> tile & 1 or (
        table.lookups.has_cards_with_powers and table.rules.tiles[tile].sort is Sort.CARD
    ):
        return tile
    table.dealt &= ~table.lookups.tiles[tile].drawn_with
    other = dice.choice(dice.choice(left_in_deck(table, table.rules.tiles[tile].deck)))
    table.dealt |= table.lookups.tiles[other].drawn_with
    return other


def check_end(game):
    require(game.legal_moves() == [] and game.seat is None, "a game that is over asks for a move")
    require(
        not game.table.spent and not game.table.arriving and not game.table.firings,
        "an effect was left unfinished",
    )
    scores = game.scores()
    winning = {scores[seat] for seat in game.winners()}
    require(game.rules.goals or winning == {max(scores)}, "a winner has not the most points")


def _check_and_play(game, dice, every_move):
    before = snapshot(game.table)
    moves = game.legal_moves()
    require(moves, "there is no legal move")
    require(len(set(moves)) == len(moves), "a move is listed twice")
    check_kept_moves(game, moves)
    check_listed(game, moves, every_move)
    for _ in range(2):
        check_candidate(game, moves, random_candidate(game, moves, dice))
    require(snapshot(game.table) == before, "a move that was refused, or made in a copy, changed the game")

    move, twin = thrifty_move(moves, dice), game.copy()
    twin.play(str(move))
    require(snapshot(game.table) == before, "a move in a copy changed the game")
    after = snapshot(twin.table)
    game.play(move)
    require(snapshot(game.table) == after, f"{move} did something else as text, or in a copy")


def check_kept_moves(game, moves):
    turn = game.decision
    if isinstance(turn, Turn):
        fresh = Turn(turn.seat, turn.passes, MoveGrid.of(game.table), turn.taken).moves(game.table)
        require(moves == fresh, "the kept list of moves differs from a fresh one")


@lru_cache(1 << 18)
def _read(text, rules, names):
    return read_move(text, rules, names)


def check_listed(game, moves, every_move):
    choice, table, names = game.decision, game.table, tuple(game.names)
    for move in moves:
        text = str(move)
        typed = _read(text, table.rules, names if text.startswith("choose") else ())
        try:
            if every_move or typed != move:
                as_move, as_text = game.copy(), game.copy()
                as_move.play(move)
                as_text.play(typed)
                is_same = typed == move or snapshot(as_move.table) == snapshot(as_text.table)
                require(is_same, f"{move} does something else as text")
                check_pieces(as_move.table)
            else:
                choice.check(table, move)
        except IllegalMove as refusal:
            raise Broken(f"{move} is listed, and refused: {refusal}") from refusal


def check_candidate(game, moves, candidate):
    """A move that is not listed is refused, with a reason."""
    try:
        checked = game.decision.check(game.table, candidate)
    except IllegalMove as refusal:
        require(str(refusal), f"{candidate} is refused without a reason")
        try:
            game.play(candidate)
        except IllegalMove:
            return
        raise Broken(f"{candidate} fails its check, and is played all the same") from None
    is_listed = checked in moves or is_another_spelling(game, moves, checked)
    require(is_listed, f"{candidate} is accepted, and not listed")
    twin = game.copy()
    twin.play(candidate)
    check_pieces(twin.table)


def pieces_in(state, zone):
    """What a zone holds, as pairs of kind and count, with repeats."""
    for holder in holders(state, zone):
        held = getattr(holder, zone.attribute)
        match zone.contents:
            case Contents.TILES | Contents.TILES_BY_TILE:
                pass
            case Contents.COUNTS:
                yield from ((kind, count) for kind, count in enumerate(held) if count)
            case Contents.GOODS:
                yield from held
            case Contents.COUNTS_BY_TILE:
                yield from (pair for counts in held if any(counts) for pair in enumerate(counts) if pair[1])
            case Contents.COUNTS_BY_FIELD:
                yield from (pair for counts in held.values() for pair in enumerate(counts) if pair[1])
            case Contents.SITES:
                for site in held.values():
                    yield from (*site.workers, *(pair for stake in site.stakes for pair in stake.goods))
            case _:
                raise NotImplementedError(zone.contents)
