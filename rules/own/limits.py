"""How big a GM's own rules may be."""

MAX_CHECKS = 4
MAX_DICE = 30  # in one check, of both colours
MAX_SIDES = 100
MAX_RUNGS = 12  # of a ladder of dice or of difficulties
MAX_EXPLOSIONS = 10
MAX_OUTCOMES = 10
MAX_SPECIALS = 12
MAX_CONDITIONS = 3
MAX_ADVANTAGES = 10
MAX_TENS_DICE = 2
MAX_BONUS_DICE = 5  # what a bonus adds to the largest pool that a sheet can have
MAX_GROUPS = 8
MAX_COUNTERS = 8
MAX_KEYS = 40  # in one of the sheet's lists, with those that are retired
MAX_SKILLS = 300
MAX_NUMBER = 999
NAME_LENGTH = 60
MAX_STEPS = 150_000  # of working out one check's odds
QUICK_STEPS = 3000  # about what storing a roll costs
MAX_FILE_BYTES = 1024 * 1024
