"""The rulebooks as pure functions: no Django, clock, randomness or language."""

# The registry. Each app finds its part of a system in `<app>/systems/<key>.py`.
SYSTEMS: list[str] = ["d10", "step"]
