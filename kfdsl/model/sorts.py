"""What a deck can hold."""

from enum import StrEnum


class Sort(StrEnum):
    """Tile, card or attachment. All are written, numbered and drawn alike, and differ in where they go."""

    TILE = "tile"
    CARD = "card"  # kept behind the screen
    ATTACHMENT = "attachment"  # fixed to a tile of a village
