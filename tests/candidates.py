"""Moves to try on a game, legal or not, made without asking the engine what it would allow."""

from itertools import combinations, combinations_with_replacement, product

from kfdsl.engine.effects.picking import Picking
from kfdsl.engine.moves.notation import read_move
from kfdsl.engine.moves.types import (
    AGAIN,
    DONE,
    DRAW,
    PASS,
    Assign,
    Bid,
    ChooseGoods,
    ChooseOption,
    ChoosePlace,
    ChooseRival,
    DoAction,
    Done,
    MixedBid,
    MoveResource,
    Offer,
    Place,
    TakeTile,
    UpgradeTile,
    Use,
)
from kfdsl.model.hexes import turned
from kfdsl.model.pieces import kinds_in, size, tally
from kfdsl.model.places import field_place
from kfdsl.model.sorts import Sort


def random_candidate(game, moves, dice):
    """Mostly a listed move with one word changed, which is where a rule's edge lies."""
    table, rules = game.table, game.rules
    tiles = [rules.tiles[tile].id for tile in _tiles_about(table, game.seat)]
    kinds = [kind.id for kind in rules.pieces.kinds]
    tile, kind = dice.choice(tiles), dice.choice(kinds)
    words = str(dice.choice(moves)).split()
    at = dice.randrange(len(words))
    if words[at].isdigit():
        words[at] = str(max(0, int(words[at]) + dice.choice((-1, 1, 2))))
    elif "," in words[at]:
        words[at] = f"{dice.randint(-2, 2)},{dice.randint(-2, 2)}"
    elif "/" in words[at]:
        words[at] = f"{dice.choice((tile, words[at][:-2]))}/{dice.randint(1, 6)}"
    elif words[at - 1] == "with":
        words[at] = rules.tiles[dice.choice(_attachments(rules))].id
    elif words[at] in rules.tile_ids:
        words[at] = tile
    elif words[at] in kinds and words[0] != "do":
        words[at] = kind
    elif words[0] in ("bid", "use") and len(words) == 4 and dice.random() < 0.5:
        words += ["from", tile]
    elif words[0] in ("bid", "use") and "and" not in words:
        words[0] = "bid" if words[0] == "use" else "use"
    else:
        others = ("pass", "done", "again", "draw", f"take {tile}", f"upgrade {tile}", f"choose 2 {kind}")
        words = [
            dice.choice(
                (
                    *others,
                    f"do {dice.choice((tile, *rules.abilities))}",
                    f"choose {tile}",
                    f"choose 1 {kind} from {tile}",
                    f"choose option {dice.randrange(4)}",
                    f"use {tile} 1 {kind}",
                    f"bid {tile} 1 {kind}",
                )
            )
        ]
    return read_move(" ".join(words), rules, game.names)


def _tiles_about(table, seat):
    """The tiles that a seat can see, and a few more."""
    player = table.players[seat]
    owned = [tile for other in table.players for tile in other.owned]
    tiles = (*table.offer, *table.turn_order, *table.boats, *owned, *player.hand, *player.packet, 0)
    cards = (*table.row, *table.discards[:1], *(card for other in table.players for card in other.cards))
    attached = (item for items in table.attached.values() for item in items)
    return list(dict.fromkeys((*tiles, *cards, *attached, len(table.rules.tiles) - 1)))


def _attachments(rules):
    return [tile.index for tile in rules.tiles if tile.sort is Sort.ATTACHMENT]


def all_candidates(game, moves):
    """A broad set of each sort of move that is listed, and one or more of every other sort."""
    table, book, player = game.table, game.rules.names, game.table.players[game.seat]
    tiles, kinds = _tiles_about(table, game.seat), range(len(game.rules.pieces.kinds))
    sorts = {type(move) for move in moves}
    yield from (
        PASS,
        DONE,
        AGAIN,
        DRAW,
        *(TakeTile(book, tile) for tile in tiles),
        *(ChooseOption(book, number, None) for number in range(5)),
    )
    yield from (ChooseRival(seat, name) for seat, name in enumerate(game.names))
    corners = [field_place(tile, corner) for tile in player.village.spots for corner in range(1, 7)]
    sources = (None, *player.owned, *table.sites, *player.herds)
    yield from (ChooseGoods(book, ((kind, 1),), source) for kind in kinds for source in sources)
    yield from (UpgradeTile(book, tile, None) for tile in tiles)
    places = (*range(len(game.rules.tiles)), *corners) if ChoosePlace in sorts else tiles
    yield from (ChoosePlace(book, place) for place in places)
    actors = (*game.rules.abilities, *(game.rules.tiles[tile].id for tile in tiles))
    yield from (DoAction(name, number) for name in actors for number in (1, 2))
    if sorts & {Done, UpgradeTile}:
        for tile, item in product((*player.owned, tiles[0]), (*_attachments(game.rules), tiles[0])):
            yield UpgradeTile(book, tile, None, item)
    if sorts & {Done, MoveResource}:
        for kind, source in product(kinds_in(game.rules.pieces.in_fields), (*player.herds, corners[0])):
            yield from (MoveResource(book, kind, source, target) for target in (*corners, *player.owned))
    if PASS in moves:
        yield from _turns(game, tiles)
    if DONE in moves:
        for kind, source in product(kinds, player.owned):
            yield from (MoveResource(book, kind, source, target) for target in (*player.owned, tiles[-1]))
            yield from (Assign(book, kind, place, source) for place in (None, *player.owned))
    for tile, item in {(move.tile, move.attachment) for move in moves if isinstance(move, UpgradeTile)}:
        most = 4 if item is None and len(kinds) < 14 else 2  # the mixes of many kinds are too many
        yield from (UpgradeTile(book, tile, goods, item) for goods in _mixes(kinds, most))
    if Place in sorts:
        for tile, across, down, turn in product(player.owned, range(-4, 5), range(-4, 5), range(7)):
            if tile in player.unplaced or not turn:
                yield Place(book, tile, (across, down), turn)
    if Offer in sorts:
        hand = sorted({*player.hand, tiles[0]})
        yield from (Offer(book, some) for count in range(1, 5) for some in combinations(hand, count))


def _turns(game, tiles):
    table, book, colours = game.table, game.rules.names, game.rules.pieces.colours
    staked = sorted(tile for tile, site in table.sites.items() if site.stake_of(game.seat))[:4]
    groups = [some for count in range(3) for some in combinations(staked, count)]
    not_a_colour = next(kind for kind in range(len(table.bag)) if kind not in colours)
    for tile, some in product(tiles, groups):
        for colour, count in product((*colours, not_a_colour), range(8)):
            yield Bid(book, tile, colour, count, some)
            yield Use(book, tile, tally([(colour, count)]), some)
        if tile in table.sites:
            yield from (Use(book, tile, goods, some) for goods in _mixes(colours, 4) if len(goods) > 1)
        if table.lookups.mixes_workers:
            mixes = [goods for goods in _mixes(colours, 3) if len(goods) > 1]
            yield from (sort(book, tile, goods, some) for goods in mixes for sort in (MixedBid, Use))


def _mixes(kinds, most):
    for count in range(1, most + 1):
        for some in combinations_with_replacement(kinds, count):
            yield tally((kind, 1) for kind in some)


def is_another_spelling(game, moves, move):
    """Whether an accepted move is one of the forms that `legal_moves` leaves out on purpose."""
    if isinstance(move, Place):
        looks = [_look(game, other) for other in moves if (other.tile, other.cell) == (move.tile, move.cell)]
        return _look(game, move) in looks
    if isinstance(move, UpgradeTile):
        upgrades = [other for other in moves if isinstance(other, UpgradeTile)]
        alike = [
            other for other in upgrades if (other.tile, other.attachment) == (move.tile, move.attachment)
        ]
        return [other.paying for other in alike] == [None]
    if isinstance(game.decision, Picking) and size(move.goods) == 1:
        return _is_due_anyway(game, move) or _pieces_after(game, move) in [
            _pieces_after(game, other) for other in moves if other.goods == move.goods
        ]
    if isinstance(move, ChooseGoods):  # a whole mix, or a side of an `or`
        return all(isinstance(other, ChooseGoods | ChooseOption) for other in moves)
    return False


def _is_due_anyway(game, move):
    heaps = zip(game.decision.selection.heaps, game.decision.ranges, strict=True)
    return any(heap.kind == move.goods[0][0] and fewest for heap, (fewest, _) in heaps)


def _pieces_after(game, move):
    twin = game.copy()
    twin.play(move)
    players = [(player.screen, player.herds) for player in twin.table.players]
    return players, twin.table.holds, twin.table.sites, twin.legal_moves()


def _look(game, place):
    tile = game.rules.tiles[place.tile]
    return turned(tile.roads, place.turn), turned(tile.water, place.turn)
