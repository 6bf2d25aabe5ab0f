from io import BytesIO

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from pypdf import PdfReader

from characters.catalog import Catalog
from tests.support.browser import PHONE


def test_a_sheet_prints_on_one_page_and_with_long_notes_on_two(screens, table):
    page = screens.open(table.a, path=table.a.url("print-sheet", table.a.character))
    (printed,) = PdfReader(BytesIO(page.pdf(format="Letter"))).pages  # shorter than A4
    letters = "".join(printed.extract_text().split())
    assert all("".join(skill.name_ru.split()) in letters for skill in Catalog(table.campaign).by_slug.values())
    assert "Ярина" in letters
    assert "Меню" not in letters

    table.a.edit(notes="Долгая дорога домой. " * 475)
    page.reload()
    assert len(PdfReader(BytesIO(page.pdf(format="A4"))).pages) == 2


def test_a_gm_takes_a_campaign_out_deletes_it_and_brings_it_back(screens, step, tmp_path):
    step.a.roll("acrobatics", note="По карнизу")
    page = screens.open(step.gm, PHONE, step.gm.url("campaign-data"))
    assert Axe().run(page).violations_count == 0
    with page.expect_download() as download:
        page.get_by_role("link", name="Скачать кампанию").click()
    download.value.save_as(tmp_path / "campaign.jsonl.gz")
    page.get_by_label("Введи название кампании").fill("Соляной тракт")
    page.get_by_role("button", name="Удалить навсегда").click()

    page.locator('a[href="/restore/"]').click()
    page.get_by_label("Файл кампании").set_input_files(tmp_path / "campaign.jsonl.gz")
    assert Axe().run(page).violations_count == 0
    page.get_by_role("button", name="Восстановить кампанию").click()
    expect(page.get_by_role("button", name="Вернуть доступ")).to_have_count(2)
    page.get_by_role("banner").get_by_role("link").filter(has=page.locator("#campaign-name")).click()
    expect(page.locator("[data-roll]")).to_contain_text("По карнизу")
