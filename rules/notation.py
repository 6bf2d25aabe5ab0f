"""Where 1.0.0 offered the dice notation to other programs."""

from rules.dice.notation import NotationError, parse

__all__ = ["NotationError", "parse"]
