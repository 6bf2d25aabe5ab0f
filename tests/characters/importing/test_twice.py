"""Whatever the table, importing it again asks nothing and changes nothing."""

from itertools import zip_longest
from random import Random

from django.db import transaction

from campaigns.models import Campaign
from characters.importing.files import read_pasted
from characters.importing.plan import Plan
from characters.importing.reading import Reading
from characters.importing.writing import import_party
from tests.characters.importing.test_bad_files import LABELS, VALUES

SEEDS = [*range(12), 20, 34, 84, 99]  # the later ones have found faults
MOST_ROUNDS = 12
WORDS = [*LABELS, "Гребля", "Золото", "DEX", "Вещи", "Предмет", "Кол-во", "Враги", "Бестиарий", "Значение", "Итого"]
NAMES = ["Ярина", "Ильза", "Ильза Рыжая", "Бруно", "Волк (НПС)", "Отто †", ""]
CELLS = [*VALUES, "4", "d6", "8", "9/12", "меч 1d8", "факел ×3", "#REF!"]


def junk(random):
    rows = []
    for _table in range(random.randint(1, 3)):
        labels = [random.choice(["Имя", "Имя", "", *WORDS[:1], random.choice(WORDS)])]
        labels += random.choices(WORDS, k=random.randint(1, 5))
        lines = [labels]
        for name in random.choices(NAMES, k=random.randint(1, 4)):
            lines.append([name, *(random.choice(WORDS if random.random() < 0.1 else CELLS) for _each in labels[1:])])
        rows += [[random.choice(WORDS + NAMES)]] * (random.random() < 0.3)
        rows += [*(zip_longest(*lines) if random.random() < 0.5 else lines), []]
    return "\n".join(map("\t".join, rows))


def planned(table, tabs, answers):
    return Plan(Reading(tabs, Campaign.objects.get(pk=table.campaign.pk), answers))


def settled(table, tabs, random):
    """The suggestions, and now and then another choice. What has to be typed is left out in the end."""
    answers = {}
    for _round in range(MOST_ROUNDS):
        if not (doubts := planned(table, tabs, answers).reading.questions.doubts):
            return answers
        for each in doubts:
            others = [choice for choice in each.choices if choice != "?"]
            suggested = "" if each.id in answers and not others else each.answer
            answers[each.id] = random.choice(others) if others and random.random() < 0.2 else suggested
    raise AssertionError(f"These doubts come back however they are answered: {doubts}")


def left_to_do(table, seed):
    random = Random(seed)
    tabs = read_pasted(junk(random))
    with transaction.atomic():
        import_party(table.gm.viewer, tabs, settled(table, tabs, random))
        again = planned(table, tabs, {})
        transaction.set_rollback(True)
    return [
        *(f"{each.cell.place}: {each.reason}" for each in again.reading.questions.doubts),
        *((each.draft.name, each.changes) for each in again.sheets if each.changes or not each.before.pk),
        *again.skills,
        *again.new_counters,
    ]


def test_an_unchanged_file_asks_nothing_and_changes_nothing(table):
    assert {seed: left for seed in SEEDS if (left := left_to_do(table, seed))} == {}
