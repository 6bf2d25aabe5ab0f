"""Every form works with htmx and without it. These give each kind of request its kind of reply."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import trigger_client_event

from campaigns.refusals import NotFound, Refusal

MAX_DIGITS = 18  # fits the database's integers


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def done(request: HttpRequest, notice: str = "", *, then: str = "") -> HttpResponse:
    """The reply to an action whose result reaches open pages by push."""
    if is_htmx(request):
        return with_notice(HttpResponse(status=204), notice)
    if notice:
        messages.info(request, notice)
    back = request.POST.get("next") or request.headers.get("Referer", "")
    return redirect(then or (back if url_has_allowed_host_and_scheme(back, request.get_host()) else "home"))


def closed(request: HttpRequest, then: str) -> HttpResponse:
    """The reply to a form in a slot whose work is over. An empty one closes the slot."""
    return HttpResponse() if is_htmx(request) else done(request, then=then)


def with_notice(response: HttpResponse, notice: str) -> HttpResponse:
    return trigger_client_event(response, "notice", {"text": notice}) if notice else response


def fragment(request: HttpRequest, template: str, context: dict[str, Any], title: str = "") -> HttpResponse:
    """A partial for htmx; for anyone else, the same partial as a page."""
    if is_htmx(request):
        return page(request, template, context)
    partial = render_to_string(template, context, request)
    return page(request, "fragment_page.html", context | {"fragment": partial, "title": title})


def page(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """A page whose status tells whether a posted `form` was turned down."""
    form = context.get("form")
    refused = request.method == "POST" and form is not None and form.errors
    return render(request, template, context, status=Refusal.status if refused else 200)


def posted(request: HttpRequest) -> Any:
    """The data to bind a form to: None unless the request is a POST, even an empty one."""
    return request.POST if request.method == "POST" else None


def number_from(query: Mapping[str, Any], name: str) -> int | None:
    text = query.get(name, "")
    return int(text) if text.isascii() and text.isdecimal() and len(text) <= MAX_DIGITS else None


@contextmanager
def refusals_shown_on(form: BaseForm) -> Iterator[None]:
    """Turns a refusal into the form's error, so that what was typed is kept."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(None, str(refusal))


def require_valid(form: BaseForm) -> dict[str, Any]:
    """For a form of a few buttons, which has no place to show errors."""
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        label = form[name].label if name in form.fields else ""
        raise Refusal(f"{label}: {errors[0]}" if label else str(errors[0]), code="invalid_form")
    return form.cleaned_data


class RefusalMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, NotFound):
            raise Http404 from error
        return refused(request, str(error), error.status) if isinstance(error, Refusal) else None


def refused(request: HttpRequest, reason: str, status: int) -> HttpResponse:
    if is_htmx(request):  # the page shows plain text as a notice and swaps nothing
        return HttpResponse(reason, content_type="text/plain; charset=utf-8", status=status)
    return render(request, "refused.html", {"reason": reason}, status=status)
