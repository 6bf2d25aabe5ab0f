import csv
import io
from datetime import UTC, datetime, timedelta

from campaigns.models import Campaign, new_uid
from rolls.models import Roll
from tests.support.table import text

DUSK = datetime(2026, 3, 6, 17, tzinfo=UTC)


def at(roll, hours):
    """Moves a roll in time. Do it oldest first."""
    roll.created_at = DUSK + timedelta(hours=hours)
    roll.save()
    return roll


def repeat(roll, times, every=timedelta(seconds=1)):
    last = Campaign.objects.get(pk=roll.campaign_id).last_event
    fields = Roll.objects.filter(pk=roll.pk).values().get()
    copies = Roll.objects.bulk_create(
        Roll(
            **fields
            | {"id": None, "uid": new_uid(), "number": last + index}
            | {"created_at": roll.created_at + every * index}
        )
        for index in range(1, times + 1)
    )
    Campaign.objects.filter(pk=roll.campaign_id).update(last_event=last + times)
    return copies


def listed(person, **query):
    return [card["data-roll"] for card in person.page("history", **query).select("[data-roll]")]


def uids(*rolls):
    return [roll.uid for roll in rolls]


def by_night(person, **query):
    sections = person.page("history", **query).select("[data-night]")
    return [[card["data-roll"] for card in night.select("[data-roll]")] for night in sections]


def luck(person, **query):
    """Each line's figures and verdict, by name."""
    lines = person.page("statistics", **query).select("[data-luck]")
    return {text(line.h3): (text(line.select_one("h3 + p")), line["data-verdict"]) for line in lines}


def faces(person):
    """How often each face came up, by the die's sides."""
    return {
        int(die["data-die"]): {
            int(row.th.text): int(row.td.text) for row in die.select("tbody tr") if row.td.text != "0"
        }
        for die in person.page("statistics").select("[data-die]")
    }


def recap(person, roll):
    return person.page("recap", roll).select_one("textarea").text


def download(person, format, **query):
    response = person.get("export-rolls", format, **query)
    assert response.status_code == 200
    return b"".join(response.streaming_content)


def exported(person, **query):
    content = download(person, "csv", **query).decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(content, newline=""), delimiter=";"))
