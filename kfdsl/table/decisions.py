"""The open decision and its legal moves, as data.

Each move has a label, so the page can draw any decision as buttons. Some can also be clicked on the board.
"""

from kfdsl.engine.game import Game, View
from kfdsl.engine.moves import types as moves
from kfdsl.engine.moves.types import Move
from kfdsl.engine.scoring.sheet import score_sheet
from kfdsl.engine.scoring.stocks import scoring_heaps
from kfdsl.engine.state.presentation import Form
from kfdsl.engine.state.table import Decision, Table
from kfdsl.engine.turns.bidding import bid_terms, workers_of
from kfdsl.language.ruleset import Ruleset
from kfdsl.model.pieces import Goods, tally
from kfdsl.model.places import NOWHERE, tile_of
from kfdsl.records.score_lines import line_english
from kfdsl.runner.recording import ONLY_ANSWER
from kfdsl.table.naming import goods_data, place_id, tile_ids
from kfdsl.table.protocol import BestAllocation, Clicks, DecisionView, MoveView
from kfdsl.text.places import cell_name


def decision_view(game: Game) -> DecisionView:
    """The open decision, which only its own seat may be sent."""
    table, asked, legal = game.table, game.decision, game.legal_moves()
    shown = asked.present(table)
    listed = [_move(table, asked, move) for move in legal]
    data = DecisionView(kind=shown.form.value, heading=shown.heading, hint=shown.hint, moves=listed)
    if game.is_forced:  # one button, where the board may have nothing to click
        return {**data, "kind": Form.BUTTONS.value, "hint": ONLY_ANSWER}
    if shown.form is Form.BUILD:
        return _with_gaps(data, table, [move for move in legal if isinstance(move, moves.Place)])
    if shown.form is Form.ASSIGN:
        return _with_allocation(data, View(table, asked.seat).table, asked.seat)
    places = [move.place for move in legal if isinstance(move, moves.ChoosePlace)]
    if len(places) < len(legal) or set(places) <= set(table.offer):
        return data
    for seat, player in enumerate(table.players):
        if set(map(tile_of, places)) <= player.village.spots.keys():
            return {**data, "village": seat}
    return {**data, "kind": Form.CARD.value}  # what no one part of the table shows is chosen as cards are


def _with_gaps(data: DecisionView, table: Table, places: list[moves.Place]) -> DecisionView:
    """A decision to build. A tile that is rebuilt still lies in its village, which may be a rival's."""
    tile = places[0].tile
    owner = table.owners[tile]
    village, tiles = table.players[owner].village, list(table.players[owner].unplaced)
    if tile in village.spots:
        village, tiles = village.without(tile), [tile]
    cells = dict.fromkeys([*village.gaps, *(place.cell for place in places)])
    gaps = [(cell, cell_name(table.rules, village, cell)) for cell in cells]
    return {**data, "village": owner, "to_place": tile_ids(table.rules, tiles), "gaps": gaps}


def _move(table: Table, asked: Decision, move: Move) -> MoveView:
    label, goods = asked.caption(table, move)
    clicks, verb = _on_the_board(table.rules, move), move.text.partition(" ")[0]
    if isinstance(move, moves.Bid | moves.MixedBid) and not table.powers[asked.seat].has_usual_bids:
        clicks["extra"] = bid_terms(table, asked.seat, move.tile).extra
    return {
        **clicks,
        "text": move.text,
        "verb": verb,
        "label": label,
        "goods": goods_data(table.rules, goods),
    }


def _on_the_board(rules: Ruleset, move: Move) -> Clicks:
    match move:
        case moves.Bid() | moves.MixedBid():
            return _placing_workers(rules, move, workers_of(move))
        case moves.Use():
            return _placing_workers(rules, move, move.workers)
        case moves.MoveResource():
            return _piece_at(rules, move.kind, move.source) | {"tile": place_id(rules, move.target)}
        case moves.Assign():
            return _piece_at(rules, move.kind, move.source) | {"tile": place_id(rules, move.tile)}
        case moves.UpgradeTile():
            return {"tile": place_id(rules, move.tile), "attachment": place_id(rules, move.attachment)}
        case moves.TakeTile():
            return {"tile": place_id(rules, move.tile)}
        case moves.ChoosePlace():
            return {"tile": place_id(rules, move.place)}
        case moves.DoAction() if move.name in rules.tile_ids:
            return {"tile": move.name}
        case moves.Place():
            return {"tile": place_id(rules, move.tile), "at": move.cell, "turn": move.turn}
        case moves.Offer():
            return {"tiles": tile_ids(rules, move.tiles)}
        case moves.ChooseRival():
            return {"seat": move.seat}
    return {}


def _placing_workers(rules: Ruleset, move: moves.Bid | moves.Sending, workers: Goods) -> Clicks:
    return {
        "tile": place_id(rules, move.tile),
        "workers": goods_data(rules, workers),
        "groups": tile_ids(rules, move.groups),
    }


def _piece_at(rules: Ruleset, kind: int, place: int | None) -> Clicks:
    return {"piece": rules.pieces.kinds[kind].id, "source": place_id(rules, place)}


def _gift(rules: Ruleset, place: int, kind: int, tile: int) -> Clicks:
    return _piece_at(rules, kind, place) | {"tile": rules.tiles[tile].id}


def _best_allocation(table: Table, seat: int) -> BestAllocation:
    """What the seat would score if nothing were given yet, and a gift for each piece that this needs."""
    automatic = table.copy()
    automatic.by_hand, automatic.players[seat].assigned = 0, ()
    sheet = score_sheet(automatic, seat)
    gifts = [
        _gift(table.rules, heap.place, heap.kind, entry.tile)
        for entry in sheet.entries
        if entry.tile != NOWHERE
        for heap in entry.spent
        for _ in range(heap.pieces)
    ]
    return {"points": sheet.total, "gifts": gifts}


def _with_allocation(data: DecisionView, table: Table, seat: int) -> DecisionView:
    """A decision with the pieces that are left to give, and what each scoring tile has been given.

    `table` is the seat's view, since a line may measure what is behind a rival's screen.
    """
    rules, assigned = table.rules, table.players[seat].assigned
    given = [(piece.place, piece.kind) for piece in assigned]
    sheet = score_sheet(table, seat)
    entries = [e for e in sheet.entries if e.tile != NOWHERE and e.line.footprint.costs]
    return {
        **data,
        "given": [_gift(rules, *piece) for piece in assigned],
        "best": _best_allocation(table, seat),
        "spare": [
            _piece_at(rules, kind, place) | {"count": left}
            for place, kind, count in scoring_heaps(table, seat)
            if (left := count - given.count((place, kind)))
        ],
        "scoring": [
            {
                "tile": rules.tiles[tile].id,
                "lines": [line_english(table, seat, sheet, entry) for entry in entries if entry.tile == tile],
                "points": sum(entry.points for entry in entries if entry.tile == tile),
                "given": goods_data(
                    rules, tally((piece.kind, 1) for piece in assigned if piece.tile == tile)
                ),
            }
            for tile in dict.fromkeys(entry.tile for entry in entries)
        ],
    }
