from campaigns.numbers import NumberField
from characters.systems import HIT_POINTS, Counter, SheetSystem, points_field

GRIT = Counter("grit", "Grit")


class Toy(SheetSystem):
    kinds = {"knack": "Knack"}
    counters = (HIT_POINTS, GRIT)
    flat_label = "Knack"

    def stat_fields(self):
        return super().stat_fields() | {GRIT.key: points_field(GRIT.label)}

    def rating_field(self, skill):
        return NumberField(required=False, min_value=-3, max_value=3)


system = Toy()
