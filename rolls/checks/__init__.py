"""Checks and free rolls: their dice, judging, effects and cards."""
