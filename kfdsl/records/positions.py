"""Positions: a table written down, for scoring it or for playing on from a season's first turn."""

import re
from collections.abc import Iterable
from typing import Any

from kfdsl.engine.effects.attachments import fix_to
from kfdsl.engine.effects.cards import lay_out_row
from kfdsl.engine.game import BadSetUp, feature, new_table
from kfdsl.engine.moves.notation import read_move
from kfdsl.engine.moves.types import Assign
from kfdsl.engine.phases.boats import hand_marker, load_boats, stow
from kfdsl.engine.phases.building import lay
from kfdsl.engine.phases.steps import begin_at_turns, lay_out_turn_order, set_out_boats
from kfdsl.engine.scoring.stocks import scoring_heaps
from kfdsl.engine.state.chance import Chance
from kfdsl.engine.state.decks import put_on_offer, show
from kfdsl.engine.state.evaluate import evaluate
from kfdsl.engine.state.state import NOBODY, Assignment, Scope
from kfdsl.engine.state.table import Table
from kfdsl.engine.state.zones import ZONES
from kfdsl.language.ast.steps import LARGEST_HAND, LayOut, LoadBoats, SetOutBoats
from kfdsl.language.ast.unions import Step
from kfdsl.language.ruleset import Ruleset
from kfdsl.language.vocabulary import find
from kfdsl.model.pieces import Goods, plus, tally
from kfdsl.model.places import POOL, SCREEN
from kfdsl.model.sorts import Sort
from kfdsl.records.name_lookup import KEYS, Mentions, listed
from kfdsl.records.position_forms import OfferedTile, Position, Seat, VillageTile
from kfdsl.support.diagnostics import Diagnostic, LocatedText, MalformedMove, PackError, Span
from kfdsl.support.spelling import identifier
from kfdsl.text.phrases import with_article
from kfdsl.yamlio import limits
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.forms import fill, missing_key
from kfdsl.yamlio.nodes import Node, part
from kfdsl.yamlio.reading import read_value

LISTED_ZONES = [zone for zone in ZONES if zone.in_positions]
_CORNERS = ("1", "2", "3", "4", "5", "6")


def read_position(node: Node | dict[str, Any], rules: Ruleset, for_play: bool) -> Table:
    """The table that a position describes, which `Game.at` can play on from. Raises PackError."""
    mistakes = Mistakes()
    located = node if isinstance(node, Node) else read_value(node, "<position>", mistakes)
    position = fill(Position, located, mistakes)
    table = lay_out(position, Mentions(rules, mistakes), for_play) if position else None
    if table is None or mistakes.errors:
        raise PackError(mistakes.in_order())
    return table


def names_in(position: Position) -> list[str]:
    return [" ".join((seat.name or f"P{at}").split()) for at, seat in enumerate(position.players, 1)]


def lay_out(position: Position, mentions: Mentions, for_play: bool) -> Table | None:
    """The table of a position. It is of no use if a mistake was reported."""
    if not _has_sound_heading(position, mentions):
        return None
    if position.setup:
        table = _before_set_up(position, mentions, for_play)
    else:
        table = _TableBuilder(position, mentions).finish(for_play)
    try:
        if table and position.featured:
            feature(table, [tile for tile in map(mentions.tile, position.featured) if tile is not None])
    except BadSetUp as error:
        mentions.refuse("impossible-position", str(error), position.source.written["featured"])
    return table


def _has_sound_heading(position: Position, mentions: Mentions) -> bool:
    source, mistakes, most = position.source, mentions.mistakes, max(mentions.rules.player_counts)
    if position.format > limits.FORMAT:
        message = f"this position has format {position.format}, and this kfdsl reads format {limits.FORMAT}"
        mistakes.append(Diagnostic("newer-format", message, source["format"].span, "upgrade kfdsl"))
        return False
    if not 1 <= len(position.players) <= most:
        message = f"a position has 1 to {most} players in this pack, not {len(position.players)}"
        if position.players or not mistakes.errors:
            mistakes.append(Diagnostic("impossible-position", message, source.written["players"].span))
        return False
    names = [identifier(name) for name in names_in(position)]
    for at, seat in enumerate(position.players):
        if names[at] in names[:at]:
            span = (seat.name or seat.source).span
            message = f'two players are called "{names_in(position)[at]}"'
            mistakes.append(Diagnostic("impossible-position", message, span, "give each a name of their own"))
            return False
    return True


def _before_set_up(position: Position, mentions: Mentions, for_play: bool) -> Table | None:
    allowed = ("format", "setup", "seed", "offer", "featured", "draws", "players", "name", "tile")
    for form in (position, *position.players, *position.offer):
        for key in form.source.keys() - allowed:
            help = 'delete this, or "setup"'
            message = f'the set-up decides "{key}"'
            mentions.refuse("impossible-position", message, form.source.written[key], help)
    tiles = [mentions.tile(offered.tile) for offered in position.offer]
    offer = [mentions.rules.tiles[tile].id for tile in tiles if tile is not None]
    try:
        if not for_play:
            raise BadSetUp("there is nothing to score before the set-up")
        draws = mentions.outcomes(position.draws)
        return new_table(mentions.rules, names_in(position), position.seed, offer, draws)
    except BadSetUp as error:
        mentions.refuse("impossible-position", str(error), position.source.written["setup"])
        return None


class _TableBuilder:
    """Takes what a position names out of the decks and the pools, and puts it in its place."""

    def __init__(self, position: Position, mentions: Mentions) -> None:
        self._position, self._mentions, self._rules = position, mentions, mentions.rules
        self._table = Table(self._rules, names_in(position), Chance(position.seed))
        self._claimed: dict[int, Span] = {}

    def finish(self, for_play: bool) -> Table:
        position, table = self._position, self._table
        table.season = (position.season and self._mentions.season(position.season)) or 0
        for offered in position.offer:
            self._offer(offered)
        for name, cargo in (position.boats or {}).items():
            self._moor(name, cargo)
        table.set_row(self._claim_all(position.row or [], Sort.CARD))
        table.discards = self._claim_all(position.discards, Sort.CARD)
        for tile in (*self._claim_all(position.gone, None), *table.row, *table.discards):
            show(table, tile)
        for seat, player in enumerate(position.players):
            self._seat(seat, player)
        for seat, player in enumerate(position.players):
            self._give_tiles(seat, player)
            self._assign(seat, player)
        self._order_boats()
        lay_out_turn_order(table)
        table.release(self._from_pools(position.returned))
        table.firings = ()
        for each in table.players:
            each.done = ()
        self._find_start_player(for_play)
        draws = self._mentions.outcomes(position.draws)
        if for_play and not self._mentions.mistakes.errors:
            if position.boats is None:
                self._boats_by_the_rules()
            if position.row is None:
                self._row_by_the_rules()
            if draws:
                table.chance = Chance(position.seed, draws)
            begin_at_turns(table, table.season)
        return table

    def _impossible(self, message: str, written: LocatedText, help: str = "") -> None:
        self._mentions.refuse("impossible-position", message, written, help)

    def _claim(self, name: LocatedText, sort: Sort | None = Sort.TILE) -> int | None:
        """Claim the tile of this name. A card or an attachment that is named twice is its next copy."""
        tile = self._mentions.tile(name)
        if tile is None:
            return None
        printed = self._rules.tiles[tile]
        if sort and printed.sort is not sort:
            message = f"{printed.id} is {with_article(printed.sort)}, and {with_article(sort)} belongs here"
            self._impossible(message, name, f'list it under "{KEYS[printed.sort]}"')
            return None
        if printed.sort is not Sort.TILE and tile in self._claimed:
            copies = [copy.index for copy in self._rules.tiles if copy.copy_of == tile]
            tile = next((copy for copy in copies if copy not in self._claimed), tile)
            if copies and tile in self._claimed:
                message = f"the game has only {len(copies) + 1} of {printed.id}, and this position holds more"
                self._impossible(message, name)
                return None
        if tile in self._claimed:
            first, second = sorted((self._claimed[tile], name.span))
            message = f"{self._rules.tiles[tile].id} is in two places"
            help = 'keep one, or give the tile "copies"'
            related = ((first, "it is here too"),)
            self._mentions.mistakes.append(
                Diagnostic("impossible-position", message, second, help, related=related)
            )
            return None
        self._claimed[tile] = name.span
        return tile

    def _claim_all(self, names: Iterable[LocatedText], sort: Sort | None) -> tuple[int, ...]:
        return tuple(tile for name in names if (tile := self._claim(name, sort)) is not None)

    def _from_pools(self, text: LocatedText | None, place: str = "") -> Goods:
        """Take a text's pieces from the pools. `place` is its key, if only some pieces can be there."""
        taken = []
        for number, name, written in self._mentions.pieces(text):
            kind = self._rules.pieces.kinds[name.kinds[0]]
            found = self._table.remove(NOBODY, POOL, kind.index, number)
            if number and place and kind.in_fields != (place == "fields"):
                key = "fields: {1: ...}" if kind.in_fields else "holds" if kind.on_tiles else "screen"
                message = f"{kind.id} is {'' if kind.in_fields else 'not '}kept in the fields of a village"
                self._impossible(message, written, f'write it under "{key}"')
            elif place == "screen" and kind.on_tiles and number:
                help = 'write it after "holds:" on a tile of the village'
                self._impossible(f"{kind.id} is kept on tiles, not behind the screen", written, help)
            elif found < number:
                message = f"the game has only {kind.count} {kind.id}, and this position holds more"
                self._impossible(message, written, f"at most {found} can be here")
            taken.append((kind.index, found))
        return tally(taken)

    def _offer(self, offered: OfferedTile) -> None:
        tile, goods = self._claim(offered.tile), self._from_pools(offered.holds, "holds")
        if tile is not None:
            self._table.put(tile, goods)
            if self._rules.tiles[tile].deck != self._rules.roles.turn_order:
                put_on_offer(self._table, [tile])

    def _moor(self, name: LocatedText, cargo: LocatedText | None) -> None:
        boat, goods = self._claim(name), list[tuple[int, int]]()
        for item in listed(cargo) if cargo else []:
            if boat is None or not self._stow(boat, item):
                goods += self._from_pools(item)
        if boat is None:
            return
        if self._rules.tiles[boat].deck != self._rules.roles.boat:
            self._impossible(f"{name} is not a boat that brings cargo", name, 'put it under "offer"')
        show(self._table, boat)
        self._table.put(boat, tally(goods))
        self._table.boats = tuple(sorted((*self._table.boats, boat)))

    def _stow(self, boat: int, item: LocatedText) -> bool:
        """Put a card or an attachment on a boat, as in "1 cabin" or "contract_5". False for other cargo."""
        match = re.fullmatch(r"(?:([0-9]{1,3}) )?(.+)", item, re.DOTALL)
        assert match
        word, rules = identifier(match[2]), self._rules
        named = find(word, rules.tile_names) if find(word, rules.pieces.names) is None else None
        if named is None or rules.tiles[named].sort is Sort.TILE:
            return False
        for _ in range(int(match[1] or 1)):
            if (claimed := self._claim(part(item, *match.span(2)), None)) is None:
                break
            self._table.dealt |= 1 << claimed
            stow(self._table, boat, claimed)
        return True

    def _seat(self, seat: int, written: Seat) -> None:
        table, player = self._table, self._table.players[seat]
        for index, placed in enumerate(written.village):
            self._build(seat, placed, is_home=not index)
        for kind, count in self._from_pools(written.screen, "screen"):
            player.screen[kind] += count
        player.points = written.points
        for zone in LISTED_ZONES:
            tiles = self._claim_all(getattr(written, zone.attribute), zone.sort)
            setattr(player, zone.attribute, tiles)
            for tile in tiles:
                table.dealt |= table.lookups.tiles[tile].drawn_with
        if len(written.hand) > LARGEST_HAND:
            self._impossible(f"a hand holds at most {LARGEST_HAND} tiles", written.hand[LARGEST_HAND])

    def _build(self, seat: int, placed: VillageTile, is_home: bool) -> None:
        table, mistakes = self._table, self._mentions.mistakes
        tile, goods = self._claim(placed.tile), self._from_pools(placed.holds, "holds")
        if placed.lacks("at") and not is_home:
            help = f"write {{tile: {placed.tile}, at: [0, -1]}}, with its cell"
            mistakes.append(missing_key("every tile but the home", "at", placed.source.span, help))
        if tile is None or (placed.at is None and not is_home):
            return
        cell = placed.at or (0, 0)
        if (other := table.players[seat].village.grid.get(cell)) is not None:
            message = f"{self._rules.tiles[other].id} lies at {cell[0]},{cell[1]} already"
            related = ((self._claimed[other], "it is placed here"),)
            span = placed.source["at"].span
            mistakes.append(Diagnostic("impossible-position", message, span, related=related))
            return
        if placed.upgraded and not self._rules.tiles[tile].back:
            message = f"{self._rules.tiles[tile].id} has no upgraded side"
            self._impossible(message, placed.source.written["upgraded"], "delete this")
        table.upgraded |= placed.upgraded << tile
        show(table, tile)
        lay(table, seat, tile, cell, placed.turn)
        table.put(tile, goods)
        for item in self._claim_all(placed.attached, Sort.ATTACHMENT):
            fix_to(table, tile, item)
        for corner, animals in placed.fields.items():
            if corner not in _CORNERS:
                self._impossible(f'"{corner}" is no corner of a tile', corner, "write a number from 1 to 6")
                continue
            for kind, count in self._from_pools(animals, "fields"):
                field = table.players[seat].village.fields().at(tile, int(corner))
                herd = table.players[seat].herds.get(field, table.nothing)
                table.players[seat].change_herd(field, plus(herd, kind, count))

    def _give_tiles(self, seat: int, written: Seat) -> None:
        table, player = self._table, self._table.players[seat]
        if not written.village:
            self._give_a_home(seat, written.source.span)
        in_order: list[int] = []
        for name in written.owns:
            known = self._rules.tile_ids.get(name)
            tile = known if known in player.village.spots else self._claim(name)
            in_order += [] if tile is None else [tile]
        for tile in dict.fromkeys((*(t for t in player.village.spots if t not in in_order), *in_order)):
            show(table, tile)
            table.acquire(seat, tile)
        table.work_out_powers(seat)

    def _give_a_home(self, seat: int, span: Span) -> None:
        """Give a seat the home with its number, or else the first that no other seat would get."""
        table, players = self._table, self._position.players
        homes = [tile.index for tile in self._rules.tiles if tile.deck == self._rules.roles.home]
        due = {home for home, player in zip(homes, players, strict=False) if not player.village}
        wished = (*homes[seat : seat + 1], *(home for home in homes if home not in due), *homes)
        home = next((home for home in wished if not table.dealt >> home & 1), None)
        if home is None:
            message = f"no home is left for {table.players[seat].name}"
            self._mentions.mistakes.append(Diagnostic("impossible-position", message, span))
            return
        self._claimed[home] = span
        show(table, home)
        lay(table, seat, home, (0, 0), 0)

    def _assign(self, seat: int, written: Seat) -> None:
        table, player = self._table, self._table.players[seat]
        table.by_hand |= (written.assigned is not None) << seat
        left = {(place, kind): count for place, kind, count in scoring_heaps(table, seat)}
        for text in written.assigned or ():
            try:
                move = read_move(f"assign {text}", self._rules, ())
            except MalformedMove as error:
                self._mentions.refuse("bad-move", str(error).replace('"assign ', '"'), text)
                continue
            assert isinstance(move, Assign)
            place = SCREEN if move.source is None else table.whole_field(move.source)
            if move.tile in (*player.village.spots, *player.cards) and left.get((place, move.kind)):
                left[place, move.kind] -= 1
                player.assigned += (Assignment(place, move.kind, move.tile),)
            else:
                self._impossible(f"{player.name} has no such piece left, or no such tile", text)

    def _order_boats(self) -> None:
        players = self._position.players
        places = sorted((seat.boat_order, at) for at, seat in enumerate(players) if seat.boat_order)
        self._table.boat_order = tuple(seat for _, seat in places)
        for due, (place, seat) in enumerate(places, 1):
            if place != due:
                message = (
                    f"{'two players have' if place < due else 'nobody has'} boat_order {min(place, due)}"
                )
                written = players[seat].source.written["boat_order"]
                self._impossible(message, written, "number those who have taken a boat 1, 2, and so on")
                return

    def _find_start_player(self, for_play: bool) -> None:
        table, marker, named = self._table, self._rules.pieces.marker, self._position.start
        holders = marker_holders(table)
        table.start = holders[0] if holders else 0
        if named is not None:
            table.start = self._mentions.seat(named, names_in(self._position)) or 0
        elif for_play and marker is not None and not holders and table.in_pool(marker):
            hand_marker(table, 0, is_won=True)
        table.is_marker_won = self._position.marker_won

    def _steps_so_far(self) -> list[Step]:
        seasons, season = self._rules.seasons, self._table.season
        earlier = (step for before in seasons[:season] for step in before.steps)
        return [*self._rules.setup, *earlier, *seasons[season].before_turns]

    def _boats_by_the_rules(self) -> None:
        for step in self._steps_so_far():
            if isinstance(step, SetOutBoats):
                set_out_boats(self._table, step)
        for step in self._rules.seasons[self._table.season].before_turns:
            if isinstance(step, LoadBoats):
                load_boats(self._table)

    def _row_by_the_rules(self) -> None:
        table = self._table
        latest = {step.deck: step for step in self._steps_so_far() if isinstance(step, LayOut)}
        for deck, step in latest.items():
            lay_out_row(table, deck, evaluate(step.cards, table, Scope(table.start)))


def marker_holders(table: Table) -> list[int]:
    marker = table.rules.pieces.marker
    return [seat for seat, player in enumerate(table.players) if marker is not None and player.screen[marker]]
