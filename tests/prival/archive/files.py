"""Campaign files as lists of records, and the pages that show what was restored."""

import gzip
import json
from pathlib import Path

from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from campaigns.models import Campaign
from tests.support.factories import GuestFactory, UserFactory
from tests.support.table import Person, html, text

FIRST_RELEASE = Path(__file__).parents[2] / "fixtures" / "1.0.0"


def unpack(content):
    return [json.loads(line) for line in gzip.decompress(content).splitlines()]


def pack(records):
    lines = (each if isinstance(each, bytes) else json.dumps(each).encode() for each in records)
    return gzip.compress(b"\n".join(lines) + b"\n", compresslevel=1)


def sample(system):
    return unpack((FIRST_RELEASE / f"{system}.jsonl.gz").read_bytes())


def find(records, kind, note=None, **fields):
    return next(
        each
        for each in records
        if each["type"] == kind
        and fields.items() <= each.items()
        and (note is None or each["receipt"]["head"]["note"] == note)
    )


def recount(records):
    records[-1]["records"] = len(records) - 2
    return records


def exported(gm):
    return b"".join(gm.get("export-campaign").streaming_content)


def upload(content, user=None):
    client = Client()
    client.force_login(user or UserFactory(), backend="django.contrib.auth.backends.ModelBackend")
    return client.post(reverse("restore-campaign"), {"file": SimpleUploadedFile("campaign.jsonl.gz", content)})


def restored(content):
    """The GM of the new campaign."""
    response = upload(content)
    assert response.status_code == 302, text(html(response).select_one("[role=alert]"))
    return gm_of(Campaign.objects.latest("pk"))


def gm_of(campaign):
    return Person(campaign.seats.get(is_gm=True, user__isnull=False))


def seat_player(seat):
    seat.user = seat.user or GuestFactory()
    seat.save()
    return Person(seat)


def row_counts():
    models = [model for app in ("campaigns", "characters", "rolls") for model in apps.all_models[app].values()]
    return {model.__name__: model.objects.count() for model in models if not model.__name__.startswith("User")}


def refusal(content):
    """The reason shown; and nothing is left behind."""
    before = row_counts()
    response = upload(content)
    assert response.status_code == 422
    assert row_counts() == before
    return text(html(response).select_one("[role=alert], [id$=_error]"))
