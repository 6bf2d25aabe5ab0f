import errno

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaigns.address import shared_url
from campaigns.refusals import Forbidden, Refusal
from campaigns.replies import page, posted, refusals_shown_on
from campaigns.tables import redraw_invitations
from prival.reach.choice import Choice, Way
from prival.reach.forms import ReachForm
from prival.reach.gate import gate
from prival.server import network

UNUSABLE_ADDRESS = (errno.EADDRINUSE, errno.EADDRNOTAVAIL, errno.EACCES)


def _require_host(request: HttpRequest) -> None:
    """By the account alone: every visitor through a tunnel arrives from 127.0.0.1."""
    if not request.user.is_superuser:
        raise Forbidden(_("Only the host can choose who can reach the table."), code="host_only")


def _local_url() -> str:
    return f"http://127.0.0.1:{gate.server.port_number}" if gate.server else ""


def _choose(request: HttpRequest, form: ReachForm) -> Choice:
    if gate.server is None:
        raise Refusal(_("This was set when Prival was started, and cannot be changed here."), code="reach_is_fixed")
    choice, here = form.choice(gate.choice), f"{request.scheme}://{request.get_host()}"
    if here == shared_url() and here != choice.url(gate.server.port_number):
        message = _("This would shut you out. Change it on the computer where Prival runs, at %(url)s.")
        raise Refusal(message % {"url": _local_url()}, code="own_way")
    try:
        has_changed = gate.choose(choice)
    except OSError as error:
        if error.errno not in UNUSABLE_ADDRESS or error.filename:
            raise
        message = _("Prival cannot listen on %(address)s: the address is gone, or another program has the port.")
        raise Refusal(message % {"address": choice.address}, code="cannot_listen") from error
    if has_changed:
        redraw_invitations()
    return choice


@login_required
def reach(request: HttpRequest) -> HttpResponse:
    _require_host(request)
    back = request.GET.get("next", "")
    back = back if back.startswith("/") and url_has_allowed_host_and_scheme(back, None) else ""
    form = ReachForm(posted(request), initial={"tunnel": gate.choice.tunnel})
    if form.is_valid():
        with refusals_shown_on(form):
            if _choose(request, form).way == Way.NETWORK and back:
                messages.info(request, _("Phones on this network can come in now."))
                return redirect(back)
            return redirect(request.get_full_path())
    context = {"form": form, "back": back, "networks": network.networks(), "set_by": settings.REACH_SET_BY}
    context |= {"gate": gate, "url": shared_url(), "local_url": _local_url()}
    return page(request, "prival/reach/page.html", context)


@login_required
@require_safe
def visits(request: HttpRequest) -> HttpResponse:
    _require_host(request)
    return render(request, "prival/reach/visits.html", {"gate": gate})
