"""Hit points, for the systems that have them."""

from rules.spec import POINTS, Counter
from rules.values import Number, Parameter
from rules.words import Words

HIT_POINTS = Counter("hit_points", Words("Hit points", "Хиты"), "max_hit_points", starts_full=True)
STATS = (
    Parameter(HIT_POINTS.maximum, Words("Maximum hit points", "Максимум хитов"), Number(1, POINTS.most)),
    HIT_POINTS.stat,
)
WRITTEN_AS = "хиты, хп, оз, жизни, очки здоровья, hp, hits"  # in spreadsheets
