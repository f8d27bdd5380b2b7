"""The open decision and its legal moves, as data.

A decision or a move that is not known here still reaches the page: as its prompt, and a button for each move.
"""

from kfdsl.engine.effects.transport import Transporting
from kfdsl.engine.effects.upgrade import Upgrading
from kfdsl.engine.game import Game
from kfdsl.engine.moves import types as moves
from kfdsl.engine.moves.types import Move
from kfdsl.engine.phases.boats import TakingBoat
from kfdsl.engine.phases.building import Placing
from kfdsl.engine.phases.hands import Drafting, Offering
from kfdsl.engine.scoring.by_hand import Assigning
from kfdsl.engine.scoring.sheet import score_sheet, scoring_heaps
from kfdsl.engine.state.state import NOWHERE
from kfdsl.engine.state.table import Action, Choice, Table
from kfdsl.engine.turns.turn import Turn
from kfdsl.language.ast.control import PickingOption, Rounds
from kfdsl.language.ast.scores import Per
from kfdsl.language.ruleset import Ruleset
from kfdsl.model.pieces import Goods, tally
from kfdsl.studio.payloads import Json, goods_data, tile_id
from kfdsl.support.spelling import counted


def decision(game: Game) -> Json:
    """Only for the seat that decides."""
    table, choice = game.table, game.choice
    kind, heading, hint = _wording(table, choice)
    data: Json = {"kind": kind, "heading": heading, "hint": hint}
    if isinstance(choice, Placing):
        data["gaps"] = list(table.players[choice.seat].village.gaps)
    elif isinstance(choice, Assigning):
        data |= _allocation(table, choice.seat)
    data["moves"] = [
        {"text": move.text, "verb": move.text.partition(" ")[0], **_move(table, choice, move)}
        for move in game.legal_moves()
    ]
    return data


def _wording(table: Table, choice: Choice) -> tuple[str, str, str]:
    """The kind of decision, a heading and a hint."""
    tile = getattr(choice, "tile", NOWHERE)
    source = "Your choice." if tile == NOWHERE else f"{table.rules.tiles[tile].name}."
    match choice:
        case Turn():
            return "turn", "Your turn.", "Bid under a tile, click a tile to use it, or pass."
        case Transporting():
            left = counted(choice.left, "step")
            return "transport", f"Transport: {left} left.", "Click a resource, then a lit tile."
        case Upgrading():
            left = counted(choice.left, "tile") + (" for free" if choice.free else "")
            return "upgrade", f"Upgrade up to {left}.", "Click a lit tile."
        case TakingBoat():
            return "boat", f"{choice.prompt(table).capitalize()}.", "Click a lit boat."
        case Placing():
            return "build", "Build.", "Click a lit place, then turn the tile."
        case Drafting():
            return "draft", "Draft.", "Take one tile into your hand."
        case Offering():
            return "offer", "Your secret tiles.", "Choose which of them go on offer."
        case Assigning():
            return "assign", "Final scoring.", "Give your pieces to your scoring tiles."
        case PickingOption():
            return "other", source, "Choose one."
        case Rounds():
            times = f" ({choice.left} times left)" if choice.left > 1 else ""
            return "other", source, f"You may {choice.effect.english()}{times}."
    prompt = choice.prompt(table)
    return "other", source, f"{prompt[:1].upper()}{prompt[1:]}."


def _move(table: Table, choice: Choice, move: Move) -> Json:
    """What a move concerns. One that may have no place on the board also gets a `label` for its button."""
    rules = table.rules
    match move:
        case moves.Bid():
            return _placing_workers(rules, move, ((move.colour, move.workers),))
        case moves.Use():
            return _placing_workers(rules, move, move.workers)
        case moves.MoveResource():
            return _piece_at(rules, move.kind, move.source) | {"tile": tile_id(rules, move.target)}
        case moves.Assign():
            return _piece_at(rules, move.kind, move.source) | {"tile": tile_id(rules, move.tile)}
        case moves.UpgradeTile() if isinstance(choice, Upgrading):
            ways = choice.payments(table, move.tile)
            payment = move.paying or (() if () in ways else ways[0])
            return {"tile": tile_id(rules, move.tile), "goods": goods_data(rules, payment)}
        case moves.TakeTile():
            return {"tile": tile_id(rules, move.tile), "label": f"take {rules.tiles[move.tile].name}"}
        case moves.Place():
            return {"tile": tile_id(rules, move.tile), "at": move.cell, "turn": move.turn}
        case moves.Offer():
            return {"tiles": [tile_id(rules, tile) for tile in move.tiles]}
        case moves.ChooseGoods():
            label = rules.pieces.english(move.goods)
            if move.source is not None and tile_id(rules, move.source):
                label += f" from {rules.tiles[move.source].name}"
            return {"label": label, "goods": goods_data(rules, move.goods)}
        case moves.ChooseOption() if isinstance(choice, PickingOption):
            option = choice.effect.options[move.number - 1]
            named = option.named_goods(Action(table, choice.seat, choice.tile)) or ()
            return {"label": option.english(), "goods": goods_data(rules, named)}
        case moves.ChooseRival():
            return {"label": table.players[move.seat].name, "seat": move.seat}
        case moves.Again():
            return {"label": "yes, do it"}
        case moves.Done() if isinstance(choice, Rounds):
            return {"label": "no, go on"}
    return {"label": move.text}


def _placing_workers(rules: Ruleset, move: moves.Bid | moves.Use, workers: Goods) -> Json:
    return {
        "tile": tile_id(rules, move.tile),
        "workers": goods_data(rules, workers),
        "groups": [tile_id(rules, tile) for tile in move.groups],
    }


def _piece_at(rules: Ruleset, kind: int, place: int | None) -> Json:
    return {"piece": rules.pieces.kinds[kind].id, "source": tile_id(rules, place)}


def _allocation(table: Table, seat: int) -> Json:
    """The pieces that are left to give, and what each scoring tile has been given."""
    rules, assigned = table.rules, table.players[seat].assigned
    given = [(piece.place, piece.kind) for piece in assigned]
    entries = [e for e in score_sheet(table, seat).entries if e.tile != NOWHERE and isinstance(e.line, Per)]
    return {
        "spare": [
            _piece_at(rules, kind, place) | {"count": left}
            for place, kind, count in scoring_heaps(table, seat)
            if (left := count - given.count((place, kind)))
        ],
        "scoring": [
            {
                "tile": rules.tiles[tile].id,
                "lines": [entry.line.english() for entry in entries if entry.tile == tile],
                "points": sum(entry.points for entry in entries if entry.tile == tile),
                "given": goods_data(
                    rules, tally((piece.kind, 1) for piece in assigned if piece.tile == tile)
                ),
            }
            for tile in dict.fromkeys(entry.tile for entry in entries)
        ],
    }
