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

CHARACTER = keys(
    "персонаж, персонажи, имя персонажа, имя героя, перс, чар, герой, герои, имя перса, character, characters,"
    "character name, character's name, char, char name, pc, pc name, hero"
)
NAME = CHARACTER | keys("имя, имена, кто, name, names, who")
PLAYER = keys("игрок, игроки, имя игрока, играет, кто играет, player, players, player name, played by")
ATTRIBUTE = keys("характеристика, хар-ка, атрибут, стат, attribute, attr, stat, ability, characteristic")
SKILL = keys("навык, умение, скилл, название навыка, skill, skill name")
LABEL = SKILL | ATTRIBUTE | keys("параметр, показатель, поле, свойство, trait, field, parameter, property")
VALUE = keys(
    "значение, знач, куб, кубик, кость, дайс, ранг, очки, value, die, dice, rating, rank, ranks, score, points"
)
BONUS = keys("бонус, уровень, модификатор, мод, база, bonus, level, modifier, mod, base")
SKILLS = keys("навыки, умения, скиллы, skills")
ATTRIBUTES_HEADING = keys("характеристики, attributes")
LIST = SKILLS | ATTRIBUTES_HEADING | keys("специализации, specialisations")
SECRETS = keys("секрет, секреты, тайна, тайны, гм, гма, мастера, secret, secrets, gm, dm")
NOTES = keys(
    "заметки, заметка, примечания, примечание, прим, комментарий, комментарии, коммент, пометки, секрет, секреты,"
    "notes, note, comment, comments, remarks, secret, secrets"
)
DESCRIPTION = keys("описание, описание навыка, что делает, применение, description, desc, use, effect")
KIND = keys("тип, вид, категория, группа, type, kind, category, group")
TITLE = keys("название, наименование, name, title")
DETAILS = keys(
    "раса, народ, класс, профессия, карьера, возраст, пол, рост, вес, уровень, внешность, предыстория, дата, роль,"
    "мировоззрение, статус, race, ancestry, class, career, age, sex, gender, height, weight, level, lvl, background,"
    "date, alignment, role, status"
).union(PLAYER, DESCRIPTION, KIND)
MEASURES = keys(
    "кд, класс доспеха, инициатива, скорость, мастерство, отметка времени, ac, armor class, armour class, init,"
    "initiative, speed, proficiency, passive perception, timestamp"
)
COUNTER = keys(
    "деньги, золото, серебро, медь, монеты, кошелек, кроны, шиллинги, гроши, пенни, зм, см, мм, опыт, рассудок, мана,"
    "стресс, money, gold, silver, copper, coins, crowns, shillings, pennies, credits, gp, sp, cp, xp, exp, experience,"
    "sanity, mana, stress"
)
COUNTERS = keys("счетчики, кошельки, деньги, казна, counters, purses, wallets, money, currency")
SECRET_COUNTERS = keys("счетчики мастера, GM's counters")
GEAR = keys(
    "инвентарь, снаряжение, вещи, предметы, экипировка, оружие, добыча, лут, шмот, рюкзак, inventory, gear, equipment,"
    "items, weapon, weapons, loot, backpack"
)
ITEM = keys("предмет, вещь, item, item name, thing")
QUANTITY = keys("количество, кол-во, кол, шт, штук, число, quantity, qty, count, amount")
OWNER = keys("владелец, у кого, кто несет, несет, чье, чей, owner, carrier, carried by, who carries, held by, holder")
DAMAGE = keys("урон, броски урона, damage, damage rolls, dmg")
ARMOUR = keys("броня, доспех, доспехи, armour, armor")
STOWED = keys("убрано, stowed")
HEALTH = keys("здоровье, health")
TOTAL = keys("сумма, итого, итог, всего, среднее, №, #, № п/п, n, id, номер, total, totals, sum, average, subtotal")
TEMPLATE = keys("шаблон, образец, пример, template, sample, example")
RESULT = keys("итого, итог, всего, сумма, сейчас, стало, total, current, now")
# The first words of lines that stand among the characters and have numbers like theirs.
NO_ONE = keys(
    "максимум, минимум, средний, средняя, цена, стоимость, сложность, старт, рост, было, база, бонус, maximum,"
    "minimum, avg, mean, cost, price, difficulty, start, base, bonus"
).union(TOTAL, TEMPLATE, RESULT)
SIDE = keys("сторона, лагерь, side")
PARTY = keys("отряд, партия, пати, персонажи, герои, party, characters, heroes, pcs")
NPC = keys("нпс, нип, непись, неписи, нпц, npc, npcs")
FOES = NPC | keys(
    "враг, враги, противник, противники, монстр, монстры, моб, мобы, босс, злодеи, союзники, enemy, enemies, foe, foes,"
    "monster, monsters, creature, creatures, boss, villain, villains, allies"
)
BESTIARY = keys("бестиарий, монстры, чудовища, существа, bestiary, monsters, creatures")
PLAYED = PLAYER | keys("пк, пи, ип, герой, персонаж, персонаж игрока, pc, hero, character, player character")
GM = keys("гм, дм, мастер, ведущий, gm, dm") | NPC
CURRENT = keys("тек, текущие, текущее, текущая, текущий, сейчас, current, cur, curr, now")
MAXIMUM = keys("макс, максимум, максимальные, максимальное, максимальная, всего, max, maximum")
YES = keys("да, д, есть, истина, +, 1, x, v, yes, y, true, on") | {"✓", "✔", "☑", "✅"}
NO = keys("нет, н, ложь, 0, no, n, false, off") | {"☐", "✗", "❌"}
NOTHING = keys("нет, не изучен, не качал, н/д, no, none, n/a, na, null, untrained")

# Attributes that games call differently, and that stand for one another.
LIKE_ATTRIBUTES = [
    keys("сила, сил, мощь, strength, str, might"),
    keys("ловкость, лов, лвк, проворство, agility, agi, dexterity, dex"),
    keys("тело, тел, телосложение, выносливость, вын, body, constitution, con, vigor, vigour"),
    keys("разум, интеллект, инт, ум, смекалка, mind, intelligence, intellect, int, smarts, wits"),
    keys("чутье, мудрость, мдр, муд, интуиция, instinct, wisdom, wis, intuition"),
    keys("обаяние, харизма, хар, charm, charisma, cha"),
    keys("воля, дух, will, spirit"),
]
ATTRIBUTES = frozenset().union(*LIKE_ATTRIBUTES)

CORNERS = LABEL | LIST | ITEM  # over a column of labels
ABOUT_A_SKILL = ATTRIBUTE | DESCRIPTION | KIND | NOTES
NOT_NAMES = NOTES | LABEL | VALUE | BONUS | TOTAL | KIND | DESCRIPTION
ASIDES = NOT_NAMES | DETAILS  # the headings that may stand among characters' names
HEADINGS = NAME.union(DETAILS, COUNTER, GEAR, ITEM, QUANTITY, OWNER, DAMAGE, ARMOUR, ATTRIBUTES)


def has(text: str, wanted: frozenset[str]) -> bool:
    """Whether it is one of the words, or has one among its own."""
    return key(text) in wanted or not wanted.isdisjoint(key(text).split())
