"""The signs that mean the same in every pack, and those for kinds of piece."""

from kfdsl.language.ast.goods import Kinds, Manner
from kfdsl.render.drawing import icons
from kfdsl.render.drawing.palette import GILT, INK, POINTS, TIMBER, WHITE
from kfdsl.render.tile.boxes import prose
from kfdsl.render.tile.looks import Looks
from kfdsl.render.tile.signs import ANY, Sign, Signs, joined, lettered, pictured, token, words
from kfdsl.text.phrases import pieces_noun

MARKS = {Manner.NAMED: "", Manner.RANDOM: "?", Manner.ANY: ANY, Manner.SAME: "=", Manner.DIFFERENT: "≠"}
CART = pictured(icons.CART, TIMBER, 1.08)
HOUSE = pictured(icons.UPGRADE, "#d0603c")
RAISED = pictured(icons.RAISED, WHITE, 0.9)
HERE = pictured(icons.HERE, "#b5d68f", 0.75)
FIELD = pictured(icons.FIELD, "#8cc063", 1.05)
DIE = pictured(icons.DIE, WHITE, 0.85)
DISCARD = pictured(icons.DISCARD, POINTS)
ARROW = pictured(icons.ARROW, INK, 0.6)
BOLT = pictured(icons.BOLT, GILT, 0.66)
THEN = lettered("&", 17)
OR = lettered("/", 28)
PLUS = lettered("+", 16)
BOUGHT = joined([HOUSE, lettered(":", 22)])


def here(signs: Signs) -> Signs:
    return [*signs[:-1], joined([signs[-1], HERE], 2)]


def kinds_sign(looks: Looks, kinds: Kinds, mark: str = ANY) -> Sign:
    """The sign for some kinds of piece. The mark is drawn only on a family's sign."""
    if any(name.id not in looks.pieces for name in (kinds.name, *kinds.excepted)):
        return joined(prose(f"{'any ' if mark else ''}{pieces_noun(kinds).one}"), 4)
    piece = token(looks.pieces[kinds.name.id], mark if kinds.name.is_family else "")
    others = [token(looks.pieces[name.id]) for name in kinds.excepted]
    return joined([piece, *words("but not"), *others], 4) if others else piece
