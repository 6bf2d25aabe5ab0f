import re
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.utils.translation import gettext_lazy as _

from prival.environment import origin_of
from prival.reach.choice import Choice, Way
from prival.server import network

ADDRESS = re.compile(r"https?://[^\s|\"'<>]+", re.IGNORECASE)
THIS_COMPUTER = re.compile(r"https?://(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])([:/].*)?", re.IGNORECASE)


class TunnelField(forms.CharField):
    """Takes the public address, alone or within the line that a tunnel printed."""

    def clean(self, value: Any) -> str:
        text = super().clean(value)
        if not text:
            return ""
        found = ADDRESS.findall(text) or [f"https://{text}"]
        public = {each for each in found if not THIS_COMPUTER.fullmatch(each)}
        if not public:
            raise forms.ValidationError(_("This is the computer's own address. Paste the one that the tunnel gave."))
        if len(public) > 1:
            raise forms.ValidationError(_("There are several addresses here. Leave one."))
        try:
            url = origin_of(public.pop())
            _require_public_name(urlsplit(url).hostname or "")
        except ValueError:
            raise forms.ValidationError(
                _("Paste the address alone, with nothing after the site's name: https://table.example.org")
            ) from None
        return url


def _require_public_name(name: str) -> None:
    if not re.fullmatch(r"([a-z0-9-]+\.)+[a-z0-9-]+", name):
        ip_address(name)


class ReachForm(forms.Form):
    way = forms.ChoiceField(choices=[(way.value, way.value) for way in Way])
    address = forms.CharField(required=False)
    tunnel = TunnelField(
        label=_("The tunnel's address"),
        required=False,
        max_length=300,
        widget=forms.TextInput(
            {"inputmode": "url", "autocapitalize": "none", "spellcheck": "false", "placeholder": "https://…"}
        ),
    )

    def clean(self) -> None:
        way = self.cleaned_data.get("way")
        if way is None:
            raise forms.ValidationError(_("This page is out of date. Reload it and try again."))
        if way == Way.NETWORK and self.cleaned_data.get("address") not in network.lan_addresses():
            raise forms.ValidationError(_("This computer no longer has that address. Choose from those below."))
        if way == Way.TUNNEL and self.cleaned_data.get("tunnel") == "":
            self.add_error("tunnel", _("Paste the address that the tunnel gave."))

    def choice(self, before: Choice) -> Choice:
        way = Way(self.cleaned_data["way"])
        return Choice(
            way=way,
            address=self.cleaned_data["address"] if way == Way.NETWORK else "",
            tunnel=self.cleaned_data["tunnel"] if way == Way.TUNNEL else before.tunnel,
        )
