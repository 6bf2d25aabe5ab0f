"""A rule read back in plain words. A GM's names are only ever joined to ours, never read as a format."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rules.outcomes import Tone
from rules.own.definition import Definition
from rules.own.rule import Condition, Rule, Special
from rules.words import Words, signed

SIGNS = {">=": "≥", ">": ">", "<=": "≤", "<": "<", "=": "="}
COMPARED = {
    ">=": Words("at least", "не меньше"),
    ">": Words("above", "больше"),
    "<=": Words("at most", "не больше"),
    "<": Words("below", "меньше"),
}
FACTS = {
    "natural": Words("on the dice", "на кубах"),
    "total": Words("total", "итог"),
    "margin": Words("margin", "запас"),
    "goal": Words("goal", "цель"),
    "pool": Words("dice in the pool", "кубов в пуле"),
    "hits": Words("a die hits", "есть успех на кубе"),
    "ones": Words("ones", "единиц"),
    "tops": Words("top faces", "максимумов"),
    "ones2": Words("a one of the second colour", "есть единица второго цвета"),
    "tops2": Words("a top face of the second colour", "есть максимум второго цвета"),
    "doubles": Words("doubles", "выпал дубль"),
    "lead": Words("first die less the second", "первый куб минус второй"),
}
DENIED = {  # the facts that are 1 or 0
    "hits": Words("no die hits", "нет ни одного успеха"),
    "ones2": Words("no one of the second colour", "нет единиц второго цвета"),
    "tops2": Words("no top face of the second colour", "нет максимумов второго цвета"),
    "doubles": Words("no doubles", "нет дубля"),
}


@dataclass(frozen=True)
class Band:
    reach: Words  # "7–9", or "a margin of 10 or more"
    name: Words
    tone: Tone


@dataclass(frozen=True)
class ReadBack:
    lead: Words  # a whole sentence
    bands: list[Band]  # from the worst to the best
    details: list[Words]  # whole sentences

    @property
    def text(self) -> Words:
        bands = joined([joined([band.reach, band.name], " — ") for band in self.bands], ", ")
        return joined([self.lead, *([_sentence(bands)] if self.bands else []), *self.details], " ")


def joined(parts: Iterable[Words], between: str | Words = "") -> Words:
    parts, glue = list(parts), between if isinstance(between, Words) else Words.alike(between)
    return Words(glue.en.join(each.en for each in parts), glue.ru.join(each.ru for each in parts))


def _sentence(words: Words) -> Words:
    return Words(f"{words.en[:1].upper()}{words.en[1:]}.", f"{words.ru[:1].upper()}{words.ru[1:]}.")


def _number(number: int) -> str:
    return str(number).replace("-", "−")


def read_back(rule: Rule, definition: Definition | None = None) -> ReadBack:
    """The definition gives counters their names."""
    names = {each.key: each.name.words for each in definition.sheet.counters} if definition else {}
    details = [*_dice_details(rule, names), *_advantage(rule), *_specials(rule), *_again(rule, names)]
    lead = joined([_sentence(joined([_dice(rule), *_reading(rule)], ", ")), *map(_sentence, _goal(rule))], " ")
    return ReadBack(lead, _bands(rule), [_sentence(each) for each in details])


def _dice(rule: Rule) -> Words:
    dice = rule.dice
    die = "dF" if (dice.sides, dice.lowest) == (3, -1) else f"d{dice.sides}"
    if rule.rating == "count":
        more = Words(f" and {dice.count} more", f" и ещё {dice.count}") if dice.count else Words.alike("")
        first = joined([Words(f"roll as many {die} as the rating", f"брось столько {die}, каково значение"), more])
    elif rule.rating == "size":
        times = f" × {dice.count}" if dice.count > 1 else ""
        first = Words(f"roll the rating's die{times}", f"брось куб навыка{times}")
    else:
        first = Words(f"roll {_some(dice.count)}{die}", f"брось {_some(dice.count)}{die}")
    if rule.second is None or rule.second.role != "join" or rule.second.counter:
        return first
    second = f"{_some(rule.second.count)}d{rule.second.sides}"
    return joined([first, Words(f" and {second} of another colour", f" и {second} другого цвета")])


def _some(count: int) -> str:
    return str(count) if count > 1 else ""


def _reading(rule: Rule) -> Iterator[Words]:
    if rule.hits and rule.hits.on is None:
        yield Words("count the dice that reach the difficulty", "сосчитай кубы не меньше сложности")
    elif rule.hits:
        yield Words(f"count the dice of {rule.hits.on} or more", f"сосчитай кубы от {rule.hits.on} и выше")
    elif rule.keep == 1:
        yield Words("take the best", "возьми лучший")
    elif rule.keep:
        yield Words(f"add up the best {rule.keep}", f"сложи лучшие ({rule.keep})")
    elif rule.rating == "count":
        yield Words("add them up", "сложи их")
    if rule.rating == "total":
        yield Words("add the rating", "прибавь значение")


def _has_fixed_goal(rule: Rule) -> bool:
    return rule.goal.of == "number" and rule.rating != "goal"


def _goal(rule: Rule) -> Iterator[Words]:
    goal, compared = rule.goal, COMPARED[rule.goal.compare]
    if rule.second and rule.is_opposed:
        dice = f"{_some(rule.second.count)}d{rule.second.sides}"
        yield Words(f"roll {dice} against it, and count those below", f"брось против итога {dice} и сосчитай меньшие")
    if goal.of == "nothing":
        yield Words("the GM reads the total", "итог оценивает мастер")
    elif not _has_fixed_goal(rule):
        rated = Words("the rating", "значения")
        named = {
            "rating": rated,
            "number": joined([rated, Words.alike(signed(goal.number))], " "),
            "difficulty": Words("the rating plus the difficulty", "суммы значения и сложности"),
        }
        of = named[goal.of] if rule.rating == "goal" else Words("the difficulty", "сложности")
        yield Words(f"the total must be {compared.en} {of.en}", f"итог должен быть {compared.ru} {of.ru}")


def _bands(rule: Rule) -> list[Band]:
    bands, above = [], None
    for outcome in rule.bands:
        least = outcome.margin if isinstance(outcome.margin, int) else None
        bands.append(Band(_reach(rule, least, above), outcome.name.words, outcome.tone))
        above = None if least is None else least - 1
    return bands[::-1]


def _reach(rule: Rule, least: int | None, most: int | None) -> Words:
    """Margins from `least` to `most`, as totals where the goal is one number."""
    if _has_fixed_goal(rule):
        step, strict = -1 if rule.rolls_under else 1, rule.goal.compare in ("<", ">")
        ends = [None if each is None else rule.goal.number + step * (each + strict) for each in (least, most)]
        return _span(*ends[::step])
    if (least, most) == (0, None):
        return Words("made it", "цель взята")
    if (least, most) == (None, -1):
        return Words("fell short", "цель не взята")
    if most is not None and most < 0:
        return joined([Words("short by", "недобор"), _span(-most, None if least is None else -least)], " ")
    return joined([Words("margin", "запас"), _span(least, most)], " ")


def _span(least: int | None, most: int | None) -> Words:
    if least is None:
        return Words("any", "любой") if most is None else Words(f"{_number(most)} or less", f"{_number(most)} и меньше")
    if most is None:
        return Words(f"{_number(least)} or more", f"{_number(least)} и больше")
    dash = "…" if least < 0 else "–"
    return Words.alike(_number(least) if least == most else f"{_number(least)}{dash}{_number(most)}")


def _dice_details(rule: Rule, counters: dict[str, Words]) -> Iterator[Words]:
    dice, second, hits = rule.dice, rule.second, rule.hits
    if dice.lowest != 1 and (dice.sides, dice.lowest) != (3, -1):
        yield Words(f"faces are numbered from {_number(dice.lowest)}", f"грани идут от {_number(dice.lowest)}")
    if dice.explode != "never":
        yield Words(
            f"a top face is thrown again and added (further throws: up to {dice.times})",
            f"максимум бросают ещё раз и прибавляют (добросов: до {dice.times})",
        )
    if dice.explode == "both":
        yield Words(
            f"after a first 1, what follows is subtracted from {dice.one_counts}",
            f"после первой единицы добросы вычитают из {dice.one_counts}",
        )
    if dice.empty == "worst_of_two":
        yield Words("with no dice, roll two and take the worse", "без кубов брось два и возьми худший")
    if second and second.counter:
        name = counters.get(second.counter, Words.alike(second.counter))
        yield Words(
            f"“{name.en}” says how many d{second.sides} of another colour there are, up to {second.count}",
            f"сколько d{second.sides} другого цвета, задаёт счётчик «{name.ru}», до {second.count}",
        )
    if second and second.role == "replace":
        yield Words(
            f"dice of the second colour take the place of others, up to {second.count}",
            f"кубы второго цвета заменяют обычные, до {second.count}",
        )
    if hits and hits.ones_cancel:
        yield Words("each 1 takes a hit away", "каждая единица отнимает успех")
    if hits and hits.pair:
        yield Words(f"each pair of top faces adds {hits.pair}", f"каждая пара максимумов добавляет {hits.pair}")
    if rule.most is not None:
        yield Words(f"the total is at most {rule.most}", f"итог не больше {rule.most}")
    if rule.degrees == "tens":
        yield Words("degrees are the difference of the tens", "степени — это разница десятков")
    elif rule.degrees:
        yield Words(f"each {rule.degrees} of margin is a degree", f"каждые {rule.degrees} запаса — степень")


def _advantage(rule: Rule) -> Iterator[Words]:
    advantage = rule.advantage
    if advantage.does == "nothing":
        return
    yield {
        "extra_die": Words(
            "with an Advantage roll one more die and drop the worst; with a Disadvantage, the best",
            "с Преимуществом брось лишний куб и убери худший, с Помехой — лучший",
        ),
        "pool": Words(
            "an Advantage adds a die to the pool, and a Disadvantage takes one away",
            "Преимущество добавляет куб в пул, Помеха убирает",
        ),
        "step": Words(
            "an Advantage makes the die a step better, and a Disadvantage a step worse",
            "Преимущество улучшает куб на ступень, Помеха ухудшает",
        ),
        "add_die": Words(
            f"an Advantage moves the total a d{advantage.sides} your way, and a Disadvantage against you",
            f"Преимущество сдвигает итог на d{advantage.sides} в твою пользу, Помеха — против тебя",
        ),
        "tens_die": Words(
            "with an Advantage roll another tens die and take the better; with a Disadvantage, the worse",
            "с Преимуществом брось ещё куб десятков и возьми лучший, с Помехой — худший",
        ),
    }[advantage.does]
    if advantage.cancel == "any":
        cancel = Words("any of each leaves none", "если есть и то и другое, не остаётся ничего")
    else:
        cancel = Words("they cancel one for one", "они гасят друг друга один к одному")
    yield Words(
        f"{cancel.en}; the most that count is {advantage.most}", f"{cancel.ru}; в счёт идёт до {advantage.most}"
    )


def _condition(condition: Condition) -> Words:
    fact, compare, number = condition.fact, condition.compare, condition.number
    if condition.share_of:
        whole = joined([FACTS[condition.share_of], *([Words.alike(str(number))] if number > 1 else [])], " / ")
        return joined([FACTS[fact], whole], f" {SIGNS[compare]} ")
    if fact in DENIED and (compare, number) in (("=", 1), (">=", 1), (">", 0)):
        return FACTS[fact]
    if fact in DENIED and (compare, number) in (("=", 0), ("<=", 0), ("<", 1)):
        return DENIED[fact]
    return joined([FACTS[fact], Words.alike(_number(number))], " " if compare == "=" else f" {SIGNS[compare]} ")


def conditions_of(special: Special) -> Words:
    return joined(map(_condition, special.when), Words(" and ", " и "))


def _specials(rule: Rule) -> Iterator[Words]:
    for special in rule.specials:
        if special.then == "outcome":
            then = rule.outcome(special.outcome).name.words
        elif special.then == "tag" and special.tag:
            then = Words(f"the tag “{special.tag.words.en}”", f"пометка «{special.tag.ru}»")
        elif special.then == "better":
            then = Words("one outcome better", "исход на ступень лучше")
        else:
            then = Words("one outcome worse", "исход на ступень хуже")
        yield joined([conditions_of(special), then], " — ")


def _again(rule: Rule, counters: dict[str, Words]) -> Iterator[Words]:
    if (again := rule.again) is None:
        return
    parts = [
        {
            "all": Words("roll all the dice again", "перебрось все кубы"),
            "misses": Words("roll the misses again", "перебрось кубы без успеха"),
            "chosen": Words(
                f"roll dice of your choice again, up to {again.most}", f"перебрось кубы на выбор, до {again.most}"
            ),
        }[again.dice]
    ]
    if again.keeps_second_ones:
        parts.append(Words("but no 1 of the second colour", "кроме единиц второго цвета"))
    if again.after_failure:
        parts.append(Words("only after a failure", "только после провала"))
    if again.counter and again.change:
        name = counters.get(again.counter, Words.alike(again.counter))
        parts.append(joined([name, Words.alike(signed(again.change))], " "))
    yield joined([again.name.words, joined(parts, ", ")], ": ")
