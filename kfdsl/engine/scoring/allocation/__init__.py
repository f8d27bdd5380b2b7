"""The exact best allocation of pieces to the score lines that use them up. It knows nothing of the game."""

from kfdsl.engine.scoring.allocation.groups import allocate, best_points
from kfdsl.engine.scoring.allocation.problem import Award, Need, SetLine, TooHard

__all__ = ["Award", "Need", "SetLine", "TooHard", "allocate", "best_points"]
