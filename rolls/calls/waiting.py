"""Which calls are open, and whom they wait for."""

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet, Subquery, prefetch_related_objects

from campaigns.viewer import Viewer
from characters.models import Character
from characters.sheets import Line, by_name
from rolls.models import RUNNING, Call, Roll, Scene


def with_answers(calls: QuerySet[Call]) -> QuerySet[Call]:
    answers = Roll.objects.select_related("character").order_by("number")
    characters = Character.objects.select_related("player", "borrower")
    scene = Scene.objects.filter(
        RUNNING, campaign=OuterRef("campaign"), started_at__lte=OuterRef("created_at") + Scene.LEAD_IN
    )
    calls = calls.select_related("against__character").annotate(clocks=Subquery(scene.values("clocks")))
    return calls.prefetch_related(Prefetch("answers", answers), Prefetch("characters", characters))


def open_calls(viewer: Viewer) -> list[Call]:
    """All of them, secret or not. They are kept on the campaign, which the viewers of one page or push share."""
    campaign, calls = viewer.campaign, with_answers(Call.objects.filter(is_open=True).order_by("number"))
    prefetch_related_objects([campaign], Prefetch("calls", calls, to_attr="open_calls"))
    return list(campaign.open_calls)  # type: ignore[attr-defined]


def waiting_for(call: Call) -> list[Character]:
    return [] if call.cancelled else by_name(each for each in call.unanswered() if not each.retired)


def waiting_on(character: Character, line: Line) -> QuerySet[Call]:
    """The calls that still wait for this character and ask this skill of either side, oldest first."""
    answered = Roll.objects.filter(call=OuterRef("pk"), character=character, voided=False)
    is_asked = Q(skill=line.ref) | Q(rivals__skill=line.ref)
    return character.calls.filter(~Exists(answered), is_asked, is_open=True).order_by("number")
