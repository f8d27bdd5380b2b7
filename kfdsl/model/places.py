"""Where pieces can be, as small integers: a tile's index, or one of these."""

from typing import Final

NOWHERE: Final = -1
SCREEN: Final = -2
POOL: Final = -3
