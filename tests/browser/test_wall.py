"""No one can scroll the wall screen, or bend closer to it."""

from playwright.sync_api import expect

from campaigns.models import new_uid
from tests.support.blows import defend, give, strike
from tests.support.browser import connected
from tests.support.contests import contest
from tests.support.factories import CharacterFactory
from tests.support.table import set_stats

SMALL_TV, TV, UPRIGHT = {"width": 1280, "height": 720}, {"width": 1920, "height": 1080}, {"width": 768, "height": 1024}
LONG = ("Шаги за дверью всё ближе, факел шипит и гаснет, а под ногами хрустят чьи-то кости. " * 3)[:199] + "!"

# Each word and die on the stage or beside it that is cut off, broken in two or too small to read.
FLAWS = """() => [...document.querySelectorAll(".entry:first-child .stage, aside, .health")].flatMap((box) => {
  const frame = box.getBoundingClientRect(), flaws = [];
  const isOut = (rect) => rect.width && (rect.left < frame.left - 1 || rect.right > frame.right + 1
    || rect.top < frame.top - 4 || rect.bottom > Math.min(frame.bottom, innerHeight) + 1);
  for (const die of box.querySelectorAll(".die")) {
    const rect = die.getBoundingClientRect();
    if (isOut(rect) || rect.width < 20) flaws.push(`die ${die.textContent}`);
  }
  const texts = document.createTreeWalker(box, NodeFilter.SHOW_TEXT), range = new Range();
  for (let node; (node = texts.nextNode()); ) {
    if (node.parentElement.closest("svg, .sr, #calls p, .health b")) continue;
    for (const word of node.data.matchAll(/[\\p{L}\\d]+/gu)) {
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const rects = [...range.getClientRects()];
      if (rects.length > 1 || rects.some(isOut) || rects[0]?.height < 12) flaws.push(word[0]);
    }
  }
  return flaws;
})"""


def open_wall(screens, table, **options):
    wall = screens.blank(SMALL_TV, **options)
    wall.goto(table.wall_url)
    connected(wall)
    return wall


def stage(wall):
    return wall.locator(".stage:visible")


def shows(wall, words):
    expect(stage(wall)).to_contain_text(words)
    wall.evaluate("Promise.all(document.getAnimations().map((each) => each.finished.catch(() => {})))")
    assert wall.evaluate(FLAWS) == []


def test_what_has_just_happened_is_large_however_late_it_comes(screens, d10, dice):
    gm, hero = d10.gm, d10.a.character
    wall = open_wall(screens, d10)
    secret = gm.roll("athletics", hero, audience="private", note="Тайное", difficulty=10)
    call = gm.ask("perception", hero, situation="Шорох в кустах", difficulty=10)
    shows(wall, "Шорох в кустах")

    for number in range(6):
        d10.b.roll("dodge", note=f"уворот {number}")
    shows(wall, "уворот 5")
    dice.show(1)
    d10.a.roll("perception", call=call.uid)
    shows(wall, "КритНеудача")
    wall.reload()
    connected(wall)
    shows(wall, "КритНеудача")

    gm.do("change-roll", secret, "reveal-all")
    shows(wall, "Тайное")
    dropped = gm.ask("stealth", hero)
    d10.b.roll("dodge")
    gm.do("change-call", dropped, "cancel")
    shows(wall, "отмен")
    expect(stage(wall)).not_to_contain_text("Мастер просит")
    expect(wall.locator("[data-entry]")).to_have_count(5)

    dice.show(10)
    d10.a.roll("perception", difficulty=20, bonus=12, note=LONG)
    for size in (TV, UPRIGHT, SMALL_TV):
        wall.set_viewport_size(size)
        wall.evaluate("new Promise(requestAnimationFrame)")
        shows(wall, LONG)
        assert len({round(each.bounding_box()["y"]) for each in stage(wall).locator("[data-sum] b").all()}) == 1


def test_it_fits_a_small_tv_with_twelve_answers_a_scene_a_fight_and_thirty_dice(screens, d10, dice):
    gm = d10.gm
    names = ["Ильза", "Тихон", "Мирослава", "Вацлав", "Гордей", "Лада", "Радомир", "Зоряна", "Остап", "Златовласка"]
    party = [d10.a.character, d10.b.character, *(CharacterFactory(campaign=d10.campaign, name=each) for each in names)]
    for hit_points, each in enumerate(party, 5):
        set_stats(each, hit_points=hit_points, max_hit_points=20)
    wall = open_wall(screens, d10, color_scheme="light")
    gm.do("scene-title", title="Склеп под старой часовней")
    gm.do("scene-clock", name="Обвал", size=6)
    gm.do("fight", "enter", characters=[each.uid for each in party[:6]])
    expect(wall.locator("#party")).to_be_hidden()
    gm.do("change-links", "show-health")
    expect(wall.locator("#party li")).to_have_count(12)

    call = gm.ask("perception", *party, situation=LONG, difficulty=10)
    shows(wall, LONG)
    for face in (1, 10, 1, 5, 9, 1, 2, 8, 1, 7, 3, 1):
        dice.show(face)
    gm.do("change-call", call, "roll-all")
    expect(stage(wall).locator("[data-roll]")).to_have_count(12)
    shows(wall, "КритНеудача")

    call = contest(d10, "stealth", party[:11], "perception", [d10.npc(flat=1)])
    gm.do("change-call", call, "roll-all")
    shows(wall, "Побежда")
    gm.do("narrate", text=LONG)
    expect(stage(wall).locator("[data-line]")).to_be_visible()
    shows(wall, LONG)

    dice.throw(6, 6, *[1, 2, 3, 4, 5] * 6)
    for formula, count in (("28d6!>=5", 30), ("4dF+1", 4), ("d20+d100", 2)):
        d10.a.do("free-roll", key=new_uid(), formula=formula, note=f"кубов: {count}")
        shows(wall, f"кубов: {count}")
        expect(stage(wall).locator(".die")).to_have_count(count)

    guard = d10.npc("Капитан стражи", flat=20)
    strike(gm, guard, d10.a.character, weapon=give(guard, "Алебарда", damage="1d10", skill="any"))
    shows(wall, "Капитан стражи → Ярина")
    defend(d10.a)
    shows(wall, "Попадание")
