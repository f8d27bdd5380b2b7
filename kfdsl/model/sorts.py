"""What a deck can hold."""

from enum import StrEnum


class Sort(StrEnum):
    """Cards and attachments are written, numbered and drawn as tiles are, and differ in where they go."""

    TILE = "tile"
    CARD = "card"  # kept behind the screen
    ATTACHMENT = "attachment"  # fixed to a tile of a village
