"""Choosing a word, and coming back by it."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaigns import seats, words
from campaigns.access import seated
from campaigns.forms import ComeBackForm, WordForm
from campaigns.replies import page, posted, refusals_shown_on
from campaigns.viewer import Viewer
from campaigns.views.accounts import current_user
from campaigns.views.admission import admit, door


@door
def come_back(request: HttpRequest, token: str) -> HttpResponse:
    campaign, user = seats.campaign_of(token), current_user(request)
    if seats.sits_in(campaign, user):
        return redirect(campaign)
    form = ComeBackForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            proof = words.prove(campaign, **form.cleaned_data)
            return admit(request, partial(words.come_back, campaign, proof, user))
    return page(request, "campaigns/come_back.html", {"form": form, "token": token, "is_open": campaign.is_inviting})


@seated
def own_word(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    is_cleared = "clear" in request.POST
    form = WordForm(None if is_cleared else posted(request), viewer)
    if is_cleared or form.is_valid():
        words.set_word(viewer, "" if is_cleared else words.hashed(form.cleaned_data["word"]))
        messages.info(request, _("You have no word now.") if is_cleared else _("The word is saved."))
        return redirect(viewer.campaign)
    return page(request, "campaigns/word.html", {"form": form})
