"""Looking into what is drawn."""

from fontTools.misc.transform import Identity

from kfdsl.render.drawing.shapes import Group, Label
from kfdsl.render.tile.tiles import tile_drawing


def flattened(drawing, transform=Identity):
    if isinstance(drawing, Group):
        moved = (
            transform.translate(drawing.x, drawing.y).rotate(drawing.angle / 57.29578).scale(drawing.scale)
        )
        for part in drawing.parts:
            yield from flattened(part, moved)
    else:
        yield drawing, transform


def labels(rules, id, **how):
    drawing = tile_drawing(rules, rules.tiles[rules.tile_ids[id]], **how)
    return [part.text for part, _ in flattened(drawing) if isinstance(part, Label)]
