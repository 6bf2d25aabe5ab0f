import time

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import PasswordChangeForm
from django.contrib.auth.views import LoginView
from django.contrib.sessions.backends.base import UpdateError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaigns import accounts, links
from campaigns.forms import AccountForm
from campaigns.models import Link, Seat, User
from campaigns.refusals import Forbidden
from campaigns.replies import done, page, posted, refusals_shown_on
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
    seats = Seat.objects.filter(user=user).select_related("campaign") if user else []
    context = {
        "seats": sorted(seats, key=lambda seat: fold(seat.campaign.name)),
        "open_signup": settings.OPEN_SIGNUP,
        "needs_host": not user and not accounts.host_exists(),
    }
    return render(request, "campaigns/home.html", context)


def account_form(request: HttpRequest, link: Link | None, *, may_start: bool) -> HttpResponse:
    user = current_user(request)
    form = AccountForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            guest = user if user and user.is_guest else None
            account = accounts.make_account(guest, **form.cleaned_data, link=link, may_start=may_start)
            if guest:
                auth.update_session_auth_hash(request, account)
            sign_in_as(request, account)
            return redirect("new-campaign" if may_start else "home")
    return page(request, "campaigns/sign_up.html", {"form": form, "is_host": link and link.purpose == "host"})


def sign_up(request: HttpRequest) -> HttpResponse:
    """Open to all if the host says so. Otherwise only a guest who was made a GM comes here, for a password."""
    user = current_user(request)
    is_guest_gm = user is not None and user.is_guest and user.seats.filter(is_gm=True).exists()
    if not settings.OPEN_SIGNUP and not is_guest_gm:
        raise Http404
    return account_form(request, None, may_start=settings.OPEN_SIGNUP)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    user_id = request.user.pk
    auth.logout(request)
    if user_id:
        accounts.recheck_access(user_id)
    return redirect("home")


@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    assert user is not None
    form = None if user.is_guest else PasswordChangeForm(user, posted(request))
    if form and form.is_valid():
        auth.update_session_auth_hash(request, form.save())
        Link.objects.filter(user=user).delete()
        accounts.recheck_access(user.pk)
        messages.info(request, _("The password is changed. Other devices are signed out."))
        return redirect("account")
    if form:
        form.fields["old_password"].widget.attrs.pop("autofocus")
        form.fields["new_password1"].help_text = _("At least 8 characters.")
    may_sign_up = user.is_guest and (settings.OPEN_SIGNUP or user.seats.filter(is_gm=True).exists())
    return page(request, "campaigns/account.html", {"form": form, "may_sign_up": may_sign_up})


def show_link(request: HttpRequest, path: str, title: str, advice: str) -> HttpResponse:
    return render(
        request, "campaigns/link.html", {"url": links.site_url(request) + path, "title": title, "advice": advice}
    )


@login_required
@require_POST
def device_link(request: HttpRequest) -> HttpResponse:
    path = links.issue(Link.Purpose.DEVICE, user=current_user(request))
    advice = _("Open it on your other device within 15 minutes. It works once, and signs that device in as you.")
    return show_link(request, path, _("Add a device"), advice)


@login_required
@require_POST
def gm_link(request: HttpRequest) -> HttpResponse:
    if not request.user.is_superuser:
        raise Forbidden(_("Only the host can invite a GM."))
    advice = _("Whoever opens it within a week makes an account and can start campaigns. It works once.")
    return show_link(request, links.issue(Link.Purpose.GM), _("Invite a GM"), advice)


@require_POST
def set_theme(request: HttpRequest) -> HttpResponse:
    response = done(request)
    theme = request.POST.get("theme")
    if theme in ("dark", "light"):
        response.set_cookie("theme", theme, max_age=settings.SESSION_COOKIE_AGE, samesite="Lax")
    else:
        response.delete_cookie("theme")
    return response
