"""A short evening in Firefox and in WebKit. Playwright drives only its own builds of them, so this uses Selenium."""

import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.prival.processes import Serving, Visitor

PATIENCE = 30
COLLECT_ERRORS = """
    window.errors = [];
    addEventListener("error", (event) => errors.push(event.message));
    addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
    addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
"""


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


class Screen:
    def __init__(self, driver):
        self.driver = driver

    def until(self, condition):
        wait = WebDriverWait(self.driver, PATIENCE, 0.1, [StaleElementReferenceException])
        return wait.until(lambda _driver: condition())

    def shown(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].filter((each) => each.checkVisibility())"
        return self.driver.execute_script(script, selector)

    def first(self, selector):
        return self.until(lambda: self.shown(selector))[0]

    def tap(self, selector):
        element = self.first(selector)
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})", element)
        element.click()

    def cards(self):
        """The text of each by its id, on a hidden tab too."""
        script = "return [...document.querySelectorAll('[data-roll]')].map((c) => [c.dataset.roll, c.textContent])"
        return dict(self.driver.execute_script(script))

    def open(self, url, width):
        self.driver.set_window_size(width, 900)
        self.driver.get(url)
        self.driver.execute_script(COLLECT_ERRORS)
        self.until(lambda: self.driver.find_elements(By.CSS_SELECTOR, "#connection[data-state=live]"))

    def hears(self, note):
        self.until(lambda: any(note in text for text in self.cards().values()))

    def is_sound(self):
        """`errors` would be gone had the page reloaded."""
        assert self.driver.execute_script("return errors") == []
        assert self.driver.execute_script("return document.documentElement.scrollWidth <= innerWidth")


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with Serving(tmp_path_factory.mktemp("engines") / "data", "--demo") as server:
        yield server


@pytest.fixture(scope="module", params=[firefox, webkit])
def screen(request):
    with request.param() as driver:
        yield Screen(driver)


@pytest.mark.parametrize("system", ["d10", "step"])
def test_a_player_finds_a_skill_and_rolls_and_both_sides_see_rolls_live(demo, screen, system):
    gm = Visitor(demo.url)
    table = gm.get(demo.demo_links[system, "gm"]).path
    engine = screen.driver.name

    screen.open(demo.url + demo.demo_links[system, "player1"], width=500)  # neither window gets much narrower
    before, skills = screen.cards().keys(), len(screen.shown("[data-skill]"))
    screen.first("input[type=search]").send_keys("stealth")
    screen.until(lambda: len(screen.shown("[data-skill]")) < skills)
    screen.tap("[data-skill=stealth] a")
    screen.tap("[data-skill=stealth] form button[type=submit]")
    (roll,) = screen.until(lambda: screen.cards().keys() - before)
    gm.roll(table, f"to-the-player-in-{engine}")
    screen.hears(f"to-the-player-in-{engine}")
    screen.is_sound()

    screen.open(demo.url + demo.demo_links[system, "gm"], width=1366)
    screen.first(f'[data-roll="{roll}"][data-outcome]')
    gm.roll(table, f"to-the-gm-in-{engine}")
    screen.hears(f"to-the-gm-in-{engine}")
    screen.is_sound()
