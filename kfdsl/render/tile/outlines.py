"""The shape to which a face is cut."""

from dataclasses import dataclass

from kfdsl.model.sorts import Sort
from kfdsl.render.drawing.shapes import APOTHEM, RADIUS, hexagon, rounded


@dataclass(frozen=True, slots=True)
class Outline:
    width: float
    height: float
    is_hexagon: bool = False

    def grown(self, margin: float) -> "Outline":
        across = margin * RADIUS / APOTHEM if self.is_hexagon else margin
        return Outline(self.width + 2 * across, self.height + 2 * margin, self.is_hexagon)

    @property
    def path(self) -> str:
        return hexagon(self.width / 2) if self.is_hexagon else rounded(self.width, self.height, 0)


HEXAGON = Outline(2 * RADIUS, 2 * APOTHEM, is_hexagon=True)
CARD = Outline(130, 200)
ATTACHMENT = Outline(88, 88)
OUTLINES = {Sort.TILE: HEXAGON, Sort.CARD: CARD, Sort.ATTACHMENT: ATTACHMENT}
