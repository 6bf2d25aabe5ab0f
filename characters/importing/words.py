"""How names are compared, and the words that people head their tables with."""

import re
from functools import lru_cache

from campaigns.text import fold

LOOKALIKES = str.maketrans("aceopxykmthbëABCEHKMOPTXY", "асеорхукмтнвеАВСЕНКМОРТХУ")
LONGEST_LABEL = 200


@lru_cache(maxsize=4096)
def _key(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+|[#+]", fold(text).translate(LOOKALIKES)))


def key(text: str) -> str:
    """Equal for names that differ in case, ё/е, stars, punctuation, or Latin letters that look Cyrillic."""
    return _key(text) if len(text) <= LONGEST_LABEL else text


def keys(names: str) -> frozenset[str]:
    return frozenset(filter(None, map(key, names.split(","))))


def tidy(name: str) -> str:
    """A name fit to keep: one line, no stars, and no Latin letter inside a Cyrillic word."""

    def repaired(word: re.Match[str]) -> str:
        cyrillic = word[0].translate(LOOKALIKES)
        return cyrillic if re.search("[а-яё]", word[0], re.I) and not re.search("[a-z]", cyrillic, re.I) else word[0]

    return re.sub(r"\w+", repaired, " ".join(name.replace("*", "").split()).rstrip(":"))


def bracketed(label: str) -> tuple[str, str]:
    """«Ремесло (кузнец)», «Ремесло: кузнец» and «Ремесло — кузнец» are a name and its detail."""
    found = re.fullmatch(r"(.+?) ?(?:[(\[](.*)[)\]]|(?::| [-–—]) ?(.+))", tidy(label[:LONGEST_LABEL]))
    return (found[1], (found[2] or found[3] or "").strip()) if found else (tidy(label), "")


# The first cell of the party's export. Names in such a file are taken letter for letter.
EXPORT_MARK = "Prival party export"

NAME = keys(
    "имя, имена, персонаж, персонажи, имя персонажа, имя героя, перс, чар, герой, герои, кто, имя перса,"
    "name, names, character, characters, character name, character's name, char, pc, hero, who"
)
PLAYER = keys("игрок, игроки, имя игрока, играет, кто играет, player, players, player name, played by")
SKILL = keys("навык, умение, скилл, параметр, показатель, характеристика, поле, skill, stat, trait, attribute, field")
VALUE = keys("значение, куб, кубик, кость, дайс, ранг, бонус, уровень, value, die, dice, rating, rank, bonus, level")
LIST = keys("навыки, умения, скиллы, характеристики, специализации, skills, attributes, specialisations")
NOTES = keys(
    "заметки, заметка, примечания, примечание, прим, комментарий, комментарии, коммент, пометки, секрет, секреты,"
    "notes, note, comment, comments, remarks, secret, secrets"
)
DETAILS = PLAYER | keys(
    "деньги, золото, монеты, кошелек, инвентарь, снаряжение, вещи, раса, народ, класс, профессия, возраст, пол, рост,"
    "вес, опыт, уровень, описание, внешность, предыстория, тип, дата, money, gold, coins, inventory, gear, equipment,"
    "race, class, career, age, sex, gender, height, weight, xp, experience, level, description, background, type, date"
)
REMARKS = NOTES | DETAILS | SKILL
TOTAL = keys("сумма, итого, итог, всего, среднее, №, #, № п/п, n, id, номер, total, totals, sum, average, subtotal")
NPC = keys("нпс, нип, непись, неписи, нпц, npc, npcs")
GM = keys("гм, дм, мастер, ведущий, gm, dm") | NPC
CURRENT = keys("тек, текущие, текущее, текущая, текущий, сейчас, current, cur, now")
MAXIMUM = keys("макс, максимум, максимальные, максимальное, максимальная, всего, max, maximum")
YES = keys("да, д, есть, истина, +, 1, x, v, yes, y, true, on") | {"✓", "✔", "☑", "✅"}
NO = keys("нет, н, ложь, 0, no, n, false, off") | {"☐", "✗", "❌"}
NOTHING = keys("нет, не изучен, не качал, н/д, no, none, n/a, na, null, untrained")
DAMAGE = keys("урон, damage")
