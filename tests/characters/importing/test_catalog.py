import pytest
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st

from characters.importing.catalog_formats import HEADINGS
from characters.models import Skill
from tests.characters.importing.tables import KINDS, as_bytes
from tests.support.factories import UserFactory
from tests.support.table import form_data, html, text

MARKDOWN = """Правила нашего стола, с запятыми; и не только.

| Название навыка | Тип | Описание |
|---|---|---|
| АКРОБАТИКА | Базовый | Кульбиты \\| сальто. |
| Ремесло (бондарь, гончар и т.д.) | Специальный* | Бочки и горшки. |
| Плевок** | Боевой** | <i hx-get=/x>Метко</i> |

На этом таблица кончается.
"""


@pytest.fixture
def host(site, client):
    client.force_login(UserFactory(is_staff=True, is_superuser=True))
    return client


def preview(client, data, **fields):
    file = SimpleUploadedFile("skills.txt", as_bytes(data))
    fields |= {"import_file": file, "format": 0, "resource": 0}
    response = client.post(reverse("admin:characters_skill_import"), fields)
    assert response.status_code == 200
    return html(response)


def confirm(client, page):
    form = page.select_one("form:has([name=confirm])")
    return client.post(form["action"], form_data(form), follow=True)


def outcomes(page):
    return [row["class"][0] for row in page.select(".import-preview tr[class]")]


def test_a_markdown_table_updates_and_adds(host):
    page = preview(host, MARKDOWN)
    assert outcomes(page) == ["update", "update", "new"]
    assert not page.select("[hx-get], .import-preview [style]")
    assert not Skill.objects.filter(name_ru="Плевок").exists()
    confirm(host, page)
    described = dict(Skill.objects.filter(system="step").values_list("name_ru", "description_ru"))
    assert len(described) == 67
    assert (described["Акробатика"], described["Ремесло"]) == ("Кульбиты | сальто.", "Бочки и горшки.")
    assert Skill.objects.get(name_ru="Плевок").kind == "combat"
    assert outcomes(preview(host, MARKDOWN)) == ["skip"] * 3
    assert "out of date" in confirm(host, page).text


@pytest.mark.parametrize(
    "data",
    [(KINDS / "skill-list.md").read_bytes(), "Гребля (Сила)\nСчёт (Разум)", "Гребля;STR;Вёсла\nСчёт;INT;Книги"],
    ids=["a table", "brackets", "no header"],
)
def test_the_form_gives_a_plain_list_its_system_and_kind(host, data):
    confirm(host, preview(host, data, belongs="d10:skill"))
    added = Skill.objects.filter(name_ru__in=["Гребля", "Счёт"]).values_list("name_ru", "system", "usual_attribute")
    assert set(added) == {("Гребля", "d10", "strength"), ("Счёт", "d10", "mind")}


@pytest.mark.parametrize("format", [0, 1], ids=["csv", "xlsx"])
def test_the_export_imports_again_unchanged(host, d10, format):
    Skill.objects.filter(slug="cooking").update(description_ru='=1+1; "суп"\nи хлеб', retired=True)
    data = host.post(reverse("admin:characters_skill_export"), {"format": format, "resource": 0}).content
    assert outcomes(preview(host, data)) == ["skip"] * Skill.objects.filter(campaign=None).count()
    assert format or b"'=1+1" in data


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("Название;Тип\nСила;Редкий", "no such kind"),
        ("Название;Описание\nАкробатика;x", "Several skills fit"),
        ("Название;Описание\nПлевок;x", "choose its rule system and kind"),
        ("Название;Тип\nГотовка;Базовый\nготовка;Боевой", "earlier row"),
        ("Название;Цена\nГотовка;5", "Column 2, “Цена”"),
        ("slug;system;name_ru\ncooking;step;Сила", "already has a skill of this name"),
        (f"Название;Тип\n{'я' * 81};Базовый", "at most 80"),
        ("молоко;хлеб", "No table of skills"),
        (b"PK\x03\x04", "damaged"),
    ],
)
def test_a_bad_table_cannot_be_confirmed(host, data, cause):
    page = preview(host, data)
    assert cause in text(page)
    assert not page.select("[name=confirm]")


def test_staff_who_may_only_look_cannot_import(site, client):
    user = UserFactory(is_staff=True)
    user.user_permissions.add(Permission.objects.get(codename="view_skill"))
    client.force_login(user)
    assert client.get(reverse("admin:characters_skill_import")).status_code == 403


CELLS = st.sampled_from(["", "step", "d10", "basic", "attribute", "Сила", "cooking", "да", "luck"]) | st.text(
    max_size=5
)


@settings(max_examples=15)
@given(
    st.lists(st.sampled_from(list(HEADINGS)), max_size=4, unique=True),
    st.lists(st.lists(CELLS, min_size=1, max_size=5), max_size=3),
)
def test_any_table_gets_a_preview_or_a_reason(host, header, rows):
    page = preview(host, "\n".join(map("\t".join, [["Название", *header], *rows])))
    assert page.select(".import-preview, .errorlist")
    assert not page.select(".traceback, .import-error-li")


def test_a_preview_needs_no_temporary_folder_which_another_process_would_not_share(host, tmp_path, monkeypatch):
    page = preview(host, MARKDOWN)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    confirm(host, page)
    assert Skill.objects.filter(name_ru="Плевок").exists()
