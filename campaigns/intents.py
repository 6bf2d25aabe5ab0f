"""One intent is one change.

An intent is who asks, the form's `key`, the address, and all that was sent. Each action that it runs is recorded with
its result, in the action's own transaction. A retry goes through the view again, so access is proved and the reply is
drawn anew, but each action gives its recorded result in place of running.
"""

import base64
import hashlib
import json
import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, TypeVar, cast

from cryptography.fernet import Fernet
from django.apps import apps
from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist
from django.core.files.uploadedfile import UploadedFile
from django.db import OperationalError
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django_htmx.http import trigger_client_event

from campaigns.models import Campaign, Deed
from campaigns.refusals import Refusal
from campaigns.replies import done, is_htmx

R = TypeVar("R")
V = TypeVar("V", bound=Callable[..., HttpResponse])
# Answers a retry that its view turned down, from the first action's result. None leaves the view's reply.
Fallback = Callable[[HttpRequest, Any], HttpResponse | None]

LIFETIME = timedelta(days=1)
DOOR_LIFETIME = timedelta(minutes=5)
SWEEP_SECONDS = 3600
OUTDATED = (404, 422)  # how a view meets a request that its first copy has overtaken: "no such link", "name taken"


class AlreadyDone(Refusal):
    """The action ran before, and its result cannot be given again."""

    def __init__(self) -> None:
        super().__init__(_("This had already gone through. Nothing was doubled."), code="already_done")


@dataclass
class Intent:
    secret: bytes  # only someone who has the whole request can compute it
    lifetime: timedelta
    fallback: Fallback
    steps: int = 0
    is_acting: bool = False
    has_acted: bool = False
    is_retry: bool = False

    def digest(self, step: int) -> str:
        return hashlib.sha256(b"%b:%d" % (self.secret, step)).hexdigest()

    def find(self, step: int) -> Deed | None:
        deed = next(iter(Deed.objects.filter(pk=self.digest(step))), None)
        if deed and deed.expires_at <= timezone.now():
            deed.delete()
            return None
        return deed

    def record(self, step: int, result: object) -> None:
        """A result may hold a link's token, so it is sealed with what the database does not have."""
        try:
            sealed = self._cipher().encrypt(json.dumps(result, default=_reference).encode()).decode()
        except TypeError:
            sealed = ""
        Deed.objects.create(digest=self.digest(step), result=sealed, expires_at=timezone.now() + self.lifetime)
        self.has_acted = True

    def recall(self, deed: Deed) -> Any:
        self.is_retry = True
        if not deed.result:
            raise AlreadyDone
        try:
            return json.loads(self._cipher().decrypt(deed.result), object_hook=_row)
        except ObjectDoesNotExist:
            raise AlreadyDone from None

    def _cipher(self) -> Fernet:
        return Fernet(base64.urlsafe_b64encode(self.secret))


_current: ContextVar[Intent | None] = ContextVar("intent", default=None)


def _reference(value: object) -> dict[str, Any]:
    if not isinstance(value, Model):
        raise TypeError
    return {"$model": value._meta.label, "pk": value.pk}


def _row(value: dict[str, Any]) -> Any:
    return apps.get_model(value["$model"]).objects.get(pk=value["pk"]) if "$model" in value else value


def perform(change: Callable[[], R]) -> R:
    """Makes the change, unless this request's intent has made it. Call it inside the change's transaction.

    A result that is made of JSON's types and of rows is given again; any other raises `AlreadyDone` on a retry.
    """
    intent = _current.get()
    if intent is None or intent.is_acting:
        return change()
    intent.steps += 1
    if deed := intent.find(intent.steps):
        return cast(R, intent.recall(deed))
    intent.is_acting = True
    try:
        result = change()
    finally:
        intent.is_acting = False
    intent.record(intent.steps, result)
    return result


def earlier_result(*, ahead: bool = False) -> Any:
    """What the latest change, or with `ahead` the next, gave to another copy of this request. None if it has not."""
    intent = _current.get()
    deed = intent and intent.find(intent.steps + ahead)
    return intent.recall(deed) if intent and deed else None


def bound_to_browser(fallback: Fallback) -> Callable[[V], V]:
    """For a view that signs someone in. Who asks is then the browser, known by the CSRF cookie that the page set."""

    def mark(view: V) -> V:
        view.door_fallback = fallback  # type: ignore[attr-defined]
        return view

    return mark


def _content(file: UploadedFile) -> str:
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    file.seek(0)
    return digest.hexdigest()


def _intent_of(request: HttpRequest, view: Callable[..., Any]) -> Intent | None:
    door_fallback = getattr(view, "door_fallback", None)
    who = (None if door_fallback else request.user.pk) or request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    if not who:
        return None
    fields = sorted(each for each in request.POST.lists() if each[0] != "csrfmiddlewaretoken")
    files = sorted((name, _content(file)) for name, each in request.FILES.lists() for file in each)
    whole = json.dumps([who, request.get_full_path(), fields, files])
    secret = salted_hmac(__name__, whole, algorithm="sha256").digest()
    return Intent(secret, DOOR_LIFETIME, door_fallback) if door_fallback else Intent(secret, LIFETIME, _already_done)


def _already_done(request: HttpRequest, _result: object) -> HttpResponse | None:
    viewer = getattr(request, "viewer", None)
    campaign = request.resolver_match and request.resolver_match.kwargs.get("campaign")
    if viewer is None and campaign and Campaign.objects.filter(uid=campaign).exists():
        return None  # they have lost their seat since
    if is_htmx(request):
        return done(request)
    return done(request, str(AlreadyDone()), then=viewer.campaign.get_absolute_url() if viewer else reverse("home"))


def _answer_to_retry(request: HttpRequest, intent: Intent) -> HttpResponse | None:
    if intent.has_acted or not (deed := intent.find(1)):
        return None
    try:
        result = intent.recall(deed)
    except AlreadyDone:
        result = None
    return intent.fallback(request, result)


class IntentMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self.next_sweep = time.monotonic()

    def __call__(self, request: HttpRequest) -> HttpResponse:
        token = _current.set(None)
        try:
            response, intent = self.get_response(request), _current.get()
        finally:
            _current.reset(token)
        if intent and response.status_code in OUTDATED:
            response = _answer_to_retry(request, intent) or response
        if intent and intent.is_retry and is_htmx(request) and response.status_code < 400:
            # Whoever meant a second, like change learns that this was not it.
            trigger_client_event(response, "notice", {"text": str(AlreadyDone())})
        if intent and intent.has_acted and time.monotonic() >= self.next_sweep:
            self._sweep()
        return response

    def process_view(self, request: HttpRequest, view: Callable[..., Any], *_arguments: Any) -> None:
        if request.method == "POST" and request.POST.get("key"):
            _current.set(_intent_of(request, view))

    def _sweep(self) -> None:
        self.next_sweep = time.monotonic() + SWEEP_SECONDS
        with suppress(OperationalError):  # the request's change is stored, and must not look failed
            Deed.objects.filter(expires_at__lte=timezone.now()).delete()
