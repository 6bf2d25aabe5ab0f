from hypothesis import strategies as st

from rules.d10 import check as d10
from rules.d10.tables import MODS, Kind
from rules.dice.draws import Draws
from rules.step import check as step
from rules.step import tables

counts = st.integers(0, 3)
draws = st.builds(Draws, st.text("0123456789abcdef", min_size=8, max_size=8))

# Ranges where the dice matter: far from them every check is 0% or all but sure.
d10_checks = st.builds(
    d10.Check,
    kind=st.sampled_from(Kind),
    attribute=st.integers(1, 10),
    skill=st.integers(0, 10),
    base=st.integers(5, 25),
    mods=st.lists(st.sampled_from(list(MODS.values())), unique=True, max_size=2).map(tuple),
    bonus=st.integers(-2, 2),
    advantages=counts,
    disadvantages=counts,
    reaction=st.booleans(),
    tired=st.booleans(),
    health=st.sampled_from([(7, 7), (4, 7), (3, 7), (5, 10), (0, 10)]),
    crit_threshold=st.integers(0, 10),
    two_disadvantages_roll_three=st.booleans(),
    fatigue_hits_attribute=st.booleans(),
    crit_must_beat_difficulty=st.booleans(),
)
step_checks = st.builds(
    step.Check,
    kind=st.sampled_from(tables.Kind),
    die=st.sampled_from([None, *tables.LADDER]),
    advantages=counts,
    disadvantages=counts,
    hook=st.sampled_from(["", *tables.Hook]),
    shield=st.booleans(),
)
any_checks = d10_checks | step_checks
