from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from campaigns.models import Campaign


def database_answers() -> bool:
    try:
        Campaign.objects.exists()
    except Error:
        return False
    return True


def layer_answers() -> bool:
    layer = get_channel_layer()
    assert layer is not None
    async_to_sync(layer.group_send)("health", {"type": "health"})
    breaker = getattr(layer, "breaker", None)  # the in-memory layer cannot be down
    return not (breaker and breaker.is_down)


@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    answers = {"database": database_answers(), "layer": layer_answers()}
    report = {part: "ok" if is_up else "down" for part, is_up in answers.items()}
    return JsonResponse(report, status=200 if all(answers.values()) else 503)
