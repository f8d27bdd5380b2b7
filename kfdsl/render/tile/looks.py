"""How each piece, family and deck looks: as the pack says, and unlike the others where it does not say."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from PIL import ImageColor

from kfdsl.language.ruleset import Deck, Ruleset
from kfdsl.model.pieces import Family, Kind
from kfdsl.render.drawing.icons import ICONS, PLAIN
from kfdsl.render.drawing.palette import WHITE, from_css, unlike
from kfdsl.support.typeface import printable


@dataclass(frozen=True, slots=True)
class Appearance:
    """How a piece, a family or a deck is drawn. `letter` tells it from others with the same icon."""

    icon: str
    colour: str
    letter: str = ""


@dataclass(frozen=True)
class Looks:
    pieces: dict[str, Appearance]  # kinds and families, by id
    decks: dict[str, Appearance]


class _AppearancePicker:
    """Hands out the icons and colours that are least in use."""

    def __init__(self, things: Sequence[Family | Kind | Deck]) -> None:
        self._icons = Counter(thing.icon for thing in things)
        self._colours = [from_css(thing.colour) for thing in things if thing.colour]

    def icon(self, thing: Family | Kind | Deck, shared: str | None = None) -> str:
        if thing.icon in ICONS:
            return thing.icon
        icon = shared or min(PLAIN, key=self._icons.__getitem__)
        self._icons[icon] += 1
        return icon

    def colour(self, written: str | None) -> str:
        if written:
            return from_css(written)
        self._colours.append(unlike(self._colours[-40:]))
        return self._colours[-1]


@lru_cache(maxsize=8)
def looks_of(rules: Ruleset) -> Looks:
    picker = _AppearancePicker(rules.decks)
    decks = {deck.id: Appearance(picker.icon(deck), picker.colour(deck.colour)) for deck in rules.decks}
    return Looks(_pieces(rules.pieces.families, rules.pieces.kinds), _lettered(decks, {}))


def _pieces(families: Sequence[Family], kinds: Sequence[Kind]) -> dict[str, Appearance]:
    picker = _AppearancePicker([*families, *kinds])
    looks = {family.id: Appearance(picker.icon(family), WHITE) for family in families}
    # A family whose first kind has no icon is one of pieces that differ only in colour.
    uniform = {kind.family: not kind.icon for kind in reversed(kinds)}
    for kind in kinds:
        family = kind.family
        shared = looks[family.id].icon if family and uniform[family] else None
        colour = kind.colour or (
            kind.id if kind.id in ImageColor.colormap else family.colour if family else None
        )
        looks[kind.id] = Appearance(picker.icon(kind, shared), picker.colour(colour))
    things: list[Family | Kind] = [*families, *kinds]
    names = {thing.id: own for thing in things if (own := printable(thing.name or ""))}
    return _lettered(looks, names, [family.id for family in families])


def _lettered(
    looks: dict[str, Appearance], names: Mapping[str, str], families: Collection[str] = ()
) -> dict[str, Appearance]:
    """The looks, with letters to tell apart those of one icon. The first stays bare, unless plain."""
    sharing: dict[str, list[str]] = defaultdict(list)
    for id, look in looks.items():
        sharing[look.icon].append(id)
    for icon, ids in sharing.items():
        taken: set[str] = set()
        for id in ids[1:] if ids[0] in families or icon not in PLAIN else ids:
            name = names.get(id, id)
            first = name[0].upper()
            choices = [first, *(first + letter for letter in name[1:] if letter.isalnum()), str(len(taken))]
            letter = next((choice for choice in choices if choice not in taken), f"#{len(taken)}")
            taken.add(letter)
            looks[id] = replace(looks[id], letter=letter)
    return looks
