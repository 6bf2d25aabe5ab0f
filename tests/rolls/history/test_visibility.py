from itertools import product

from campaigns import visibility
from campaigns.viewer import Viewer
from campaigns.visibility import Audience, Part, Revealed
from rolls.models import Roll


def test_the_filter_agrees_with_roll_parts_for_every_roll_viewer_and_set_of_parts(d10):
    receipt = d10.a.roll("athletics").receipt
    names = ("audience", "revealed", "hides_difficulty", "hides_ratings", "insider")
    kinds = product(Audience, Revealed, (False, True), (False, True), (None, d10.a.seat, d10.b.seat))
    Roll.objects.bulk_create(
        Roll(
            campaign=d10.campaign,
            number=number,
            receipt=receipt,
            **dict(zip(names, kind, strict=True)),
        )
        for number, kind in enumerate(kinds, 1000)
    )
    rolls = list(Roll.objects.all())
    viewers = (d10.gm.viewer, d10.a.viewer, Viewer(d10.campaign))
    for viewer, parts in product(viewers, map(Part, range(1, 2 ** len(Part)))):
        found = set(Roll.objects.filter(visibility.rolls_showing(viewer, parts)).values_list("pk", flat=True))
        assert found == {roll.pk for roll in rolls if parts in visibility.roll_parts(viewer, roll)}, (viewer, parts)
