import time

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import PasswordChangeForm
from django.contrib.auth.views import LoginView
from django.contrib.sessions.backends.base import UpdateError
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import rotate_token
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaigns import accounts, links
from campaigns.models import Link, Seat, User
from campaigns.refusals import Forbidden
from campaigns.replies import done, page, posted
from campaigns.text import fold

WEEK = 7 * 24 * 60 * 60

sign_in = LoginView.as_view(template_name="campaigns/sign_in.html")


def current_user(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def sign_in_as(request: HttpRequest, user: User) -> None:
    """For those who proved themselves by a link."""
    if request.user != user:
        previous = request.user.pk
        auth.login(request, user, backend="django.contrib.auth.backends.ModelBackend")
        if previous:
            accounts.recheck_access(previous)


def stay_signed_in(request: HttpRequest) -> None:
    """A session ends a year after its last change, so a visit changes it once a week."""
    week = int(time.time() // WEEK)
    if request.session.get("week") != week:
        request.session["week"] = week
        try:
            request.session.save()
        except UpdateError:  # the disk is full, which need not keep anyone from reading the table
            request.session.modified = False


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    seats = Seat.held_by(user.pk).select_related("campaign") if user else []
    context = {
        "seats": sorted(seats, key=lambda seat: fold(seat.campaign.name)),
        "open_signup": settings.OPEN_SIGNUP,
        "needs_host": not user and not accounts.host_exists(),
    }
    return render(request, "campaigns/home.html", context)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    user_id = request.user.pk
    auth.logout(request)
    rotate_token(request)  # or a link's form, sent again, would sign this browser back in
    if user_id:
        accounts.recheck_access(user_id)
    return redirect("home")


@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    assert user is not None
    form = None if user.is_guest else PasswordChangeForm(user, posted(request))
    if form and form.is_valid():
        auth.update_session_auth_hash(request, accounts.change_password(user, form.cleaned_data["new_password1"]))
        accounts.recheck_access(user.pk)
        messages.info(request, _("The password is changed. Other devices are signed out."))
        return redirect("account")
    if form:
        form.fields["old_password"].widget.attrs.pop("autofocus")
        form.fields["new_password1"].help_text = _("At least 8 characters.")
    may_sign_up = user.is_guest and (settings.OPEN_SIGNUP or user.seats.filter(is_gm=True).exists())
    played = Seat.held_by(user.pk).filter(is_gm=False, campaign__archived=False).select_related("campaign")
    context = {"form": form, "may_sign_up": may_sign_up, "played": played.order_by("pk")}
    return page(request, "campaigns/account.html", context)


def show_link(request: HttpRequest, path: str) -> HttpResponse:
    token = links.token_in(path)
    link = links.find(token)
    if link.seat:
        title = _("Restore access: %(name)s") % {"name": link.seat.name}
        advice = _(
            "Whoever opens it within a week takes this seat. Its old devices and word stop working. It works once."
        )
    elif link.purpose == Link.Purpose.DEVICE:
        title = _("Add a device")
        advice = _("Open it on your other device within 15 minutes. It works once, and signs that device in as you.")
    else:
        title = _("Invite a GM")
        advice = _("Whoever opens it within a week makes an account and can start campaigns. It works once.")
    context = {"url": links.site_url(request) + path, "title": title, "advice": advice, "seat": link.seat}
    return render(request, "campaigns/link.html", context | {"own_address": reverse("share-link", args=[token])})


@login_required
@require_POST
def device_link(request: HttpRequest) -> HttpResponse:
    return show_link(request, links.issue(Link.Purpose.DEVICE, user=current_user(request)))


@login_required
@require_POST
def gm_link(request: HttpRequest) -> HttpResponse:
    if not request.user.is_superuser:
        raise Forbidden(_("Only the host can invite a GM."), code="host_only")
    return show_link(request, links.issue(Link.Purpose.GM))


@require_POST
def set_theme(request: HttpRequest) -> HttpResponse:
    response = done(request)
    theme = request.POST.get("theme")
    if theme in ("dark", "light"):
        response.set_cookie("theme", theme, max_age=settings.SESSION_COOKIE_AGE, samesite="Lax")
    else:
        response.delete_cookie("theme")
    return response
