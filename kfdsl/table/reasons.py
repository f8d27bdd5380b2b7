"""Why a move cannot be made, in the names that a player sees on the tiles."""

import re

from kfdsl.engine.effects.places import place_words
from kfdsl.engine.game import Game
from kfdsl.model.places import field_place
from kfdsl.support.diagnostics import IllegalMove, MalformedMove
from kfdsl.support.spelling import spoken


def reason_against(game: Game, move: str) -> str | None:
    try:
        game.copy().play(move)
    except MalformedMove as error:
        return str(error)  # it says what to type, which is ids
    except IllegalMove as error:
        asked = None if game.is_over else game.decision
        if asked and str(error).endswith(asked.prompt(game.table)):  # a prompt says what to type
            shown = asked.present(game.table)
            return f"that is not possible now. {shown.heading} {shown.hint}".strip()
        return _with_printed_names(str(error), game)
    return None


def _with_printed_names(message: str, game: Game) -> str:
    """A message with tiles' names for their ids, except in quoted notation and in others' names."""
    rules = game.rules
    kept = {kind.id: spoken(kind.id) for kind in rules.pieces.kinds} | {name: name for name in game.names}
    kept_names = "|".join(map(re.escape, sorted(kept, key=len, reverse=True)))

    def printed(match: re.Match[str]) -> str:
        tile = rules.tile_ids.get(match["id"])
        if tile is None:
            return kept.get(match[0], match[0])
        return place_words(game.table, field_place(tile, int(match["corner"])) if match["corner"] else tile)

    return re.sub(rf'"[^"]*"|(?:{kept_names})(?!\w)|(?P<id>\w+)(?:/(?P<corner>[1-6]))?', printed, message)
