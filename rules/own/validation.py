"""The only way from data to a definition: its shape, whether its answers go together, and the work of its odds."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product

from pydantic import ValidationError

from rules.dice import notation
from rules.own import limits
from rules.own.definition import Definition, Group, in_use
from rules.own.engine import NO_VERDICT, Setup, steps_to_judge
from rules.own.flaws import Place, RulesError, of_shape, over_limit, require
from rules.own.fold import TooMuchWork, Work
from rules.own.hand import PERCENTILE
from rules.own.rule import Rule, Special
from rules.spec import ATTRIBUTE
from rules.words import Words


def checked(data: object) -> Definition:
    """Raises `RulesError`. It may take a second, so it is never called under a campaign's lock."""
    try:
        definition = Definition.model_validate(data)
    except ValidationError as error:
        raise of_shape(error) from None
    require_distinct([rule.key for rule in definition.checks], ("checks",))
    for at, rule in enumerate(definition.checks):
        for question in (_dice, _reading, _goal, _advantage, _outcomes):
            question(rule, ("checks", at))
    _sheet(definition)
    _fights(definition)
    for at, rule in enumerate(definition.checks):
        _ties_to_the_sheet(definition, rule, ("checks", at))
        _work(definition, rule, ("checks", at))
    return definition


def require_distinct(keys: Sequence[object], place: Place, field: str = "key") -> None:
    for at, key in enumerate(keys):
        require(key not in keys[:at], (*place, at, field), "twice", "This is here twice.", "Это встречается дважды.")


def require_known(key: str, known: Iterable[str], place: Place) -> None:
    require(key in known, place, "no_such_key", f"These rules have no “{key}”.", f"В этих правилах нет «{key}».")


def _fits(holds: object, place: Place, en: str, ru: str) -> None:
    require(holds, place, "contradiction", en, ru)


def _dice(rule: Rule, place: Place) -> None:
    dice, here = rule.dice, (*place, "dice")
    changes_size = rule.rating == "size" or rule.advantage.does == "step"
    _fits(
        bool(dice.ladder) == changes_size,
        (*here, "ladder"),
        "A ladder of dice is needed when, and only when, a rating or an Advantage changes the die's size.",
        "Лестница кубов нужна тогда и только тогда, когда значение или Преимущество меняет размер куба.",
    )
    _fits(
        all(smaller < larger for smaller, larger in pairwise(dice.ladder)),
        (*here, "ladder"),
        "A ladder goes from the smallest die to the largest.",
        "Лестница идёт от меньшего куба к большему.",
    )
    _fits(
        rule.rating == "size" or not dice.ladder or dice.sides in dice.ladder,
        (*here, "sides"),
        "The die must be on its ladder.",
        "Куб должен быть в своей лестнице.",
    )
    _fits(dice.count or rule.rating == "count", (*here, "count"), "One die at least is needed.", "Нужен хотя бы куб.")
    brought = rule.advantage.most if rule.advantage.does in ("extra_die", "add_die") else 0
    second = rule.second.count if rule.second and rule.second.role != "replace" else 0
    if max(1, dice.count) + second + brought > limits.MAX_DICE:
        raise RulesError((*here, "count"), "limit", over_limit("count", limits.MAX_DICE))


def _reading(rule: Rule, place: Place) -> None:
    _fits(
        not (rule.hits and (rule.keep or rule.dice.empty == "worst_of_two" or rule.dice.explode == "both")),
        (*place, "hits"),
        "Where hits are counted, no die is dropped and none explodes downwards.",
        "При счёте успехов кубы не отбрасывают и не взрывают вниз.",
    )


def _goal(rule: Rule, place: Place) -> None:
    here = (*place, "goal", "of")
    _fits(
        rule.goal.of != "rating" or rule.rating == "goal",
        here,
        "The goal can be the rating only if the rating changes the goal.",
        "Целью может быть значение, только если оно меняет цель.",
    )
    _fits(
        rule.goal.of != "nothing" or not (rule.rating == "goal" or rule.outcomes or rule.degrees),
        here,
        "With no goal there are no outcomes or degrees, and the rating must change something else.",
        "Без цели нет исходов и степеней, а значение должно менять что-то другое.",
    )
    _fits(
        not (rule.goal.of == "difficulty" and rule.hits_on_difficulty),
        here,
        "The difficulty is either the face that hits or the goal, not both.",
        "Сложность — это либо грань успеха, либо цель, но не то и другое.",
    )
    _fits(
        not (rule.rolls_under and (rule.hits or rule.is_opposed)),
        (*place, "goal", "compare"),
        "Of hits and of dice beaten, more is better: choose ≥ or >.",
        "Успехов и побитых кубов чем больше, тем лучше: выбери ≥ или >.",
    )


def _advantage(rule: Rule, place: Place) -> None:
    does, dice, here = rule.advantage.does, rule.dice, (*place, "advantage", "does")
    _fits(
        does not in ("extra_die", "add_die") or not (rule.hits or rule.rating == "count"),
        here,
        "In a pool, let an Advantage add one more die to the pool.",
        "В пуле Преимущество должно добавлять ещё один куб в пул.",
    )
    _fits(
        does != "extra_die" or not rule.keep,
        here,
        "The best dice are already chosen: let an Advantage add one more die to the pool.",
        "Лучшие кубы и так выбирают: пусть Преимущество добавляет ещё один куб в пул.",
    )
    _fits(
        does != "pool" or rule.keep or not rule.rolls_under,
        here,
        "One more die would only make it harder to roll under.",
        "С ещё одним кубом выбросить меньше только труднее.",
    )
    if does != "tens_die":
        return
    is_plain = (dice.count, dice.sides, dice.lowest, dice.explode) == (1, PERCENTILE, 1, "never")
    _fits(
        is_plain and rule.rating in ("total", "goal") and not (rule.second or rule.hits),
        here,
        "A tens die needs one plain d100.",
        "Кубу десятков нужен один обычный d100.",
    )
    if rule.advantage.most > limits.MAX_TENS_DICE:
        raise RulesError((*place, "advantage", "most"), "limit", over_limit("count", limits.MAX_TENS_DICE))


def _outcomes(rule: Rule, place: Place) -> None:
    here = (*place, "outcomes")
    require_distinct([each.key for each in rule.outcomes], here)
    for at, outcome in enumerate(rule.outcomes):
        require(outcome.key != NO_VERDICT, (*here, at, "key"), "twice", "This key is taken.", "Этот ключ занят.")
    margins = [each.margin for each in rule.bands]
    numbers = [each for each in margins if isinstance(each, int)]
    _fits(
        rule.goal.of == "nothing" or margins == [*sorted(set(numbers), reverse=True), "rest"],
        here,
        "Outcomes go from the best to the worst, each from a lower margin, and the last takes all the rest.",
        "Исходы идут от лучшего к худшему, каждый с меньшего запаса, а последнему достаётся всё остальное.",
    )
    for at, special in enumerate(rule.specials):
        _special(rule, special, (*place, "specials", at))


def _special(rule: Rule, special: Special, place: Place) -> None:
    if special.then == "outcome":
        require_known(special.outcome, [each.key for each in rule.outcomes], (*place, "outcome"))
    require(special.then != "tag" or special.tag, (*place, "tag"), "missing", "Name the tag.", "Назови пометку.")
    is_fixed = rule.rating != "count" and rule.advantage.does not in ("pool", "extra_die")
    joining = rule.second.count if rule.second and rule.second.role == "join" and not rule.second.counter else 0
    available = {
        "hits": rule.hits,
        "ones2": rule.second,
        "tops2": rule.second,
        "goal": rule.goal.of != "nothing",
        "margin": rule.goal.of != "nothing",
        "lead": is_fixed and rule.dice.count + joining >= 2,
    }
    for at, condition in enumerate(special.when):
        _fits(
            available.get(condition.fact, True) and available.get(condition.share_of or "", True),
            (*place, "when", at, "fact"),
            "This check has no such fact.",
            "У этой проверки нет такого признака.",
        )
        _fits(
            condition.share_of is None or condition.number > 0,
            (*place, "when", at, "number"),
            "Divide by 1 or more.",
            "Делить можно на 1 и больше.",
        )


def _sheet(definition: Definition) -> None:
    sheet = definition.sheet
    most = {"groups": limits.MAX_GROUPS, "counters": limits.MAX_COUNTERS, "numbers": limits.MAX_COUNTERS}
    for name, limit in most.items():
        require_distinct([each.key for each in getattr(sheet, name)], ("sheet", name))
        if len(in_use(getattr(sheet, name))) > limit:
            raise RulesError(("sheet", name), "limit", over_limit(name, limit))
    require(in_use(sheet.groups), ("sheet", "groups"), "missing", "One group at least is needed.", "Нужна группа.")
    for at, group in enumerate(sheet.groups):
        place = ("sheet", "groups", at)
        _fits(group.least <= group.most, (*place, "most"), "This is below the least.", "Это меньше минимума.")
        if not group.retired:
            _group(definition, group, place)
    require_distinct([each.value for each in definition.difficulties.rungs], ("difficulties", "rungs"), "value")


def _group(definition: Definition, group: Group, place: Place) -> None:
    require_known(group.check, ["", *(rule.key for rule in definition.checks)], (*place, "check"))
    in_dice = definition.is_rated_in_dice(group)
    _fits(
        not in_dice or group.untrained in (None, *definition.ratings(group)),
        (*place, "untrained"),
        "The untrained die must be on the ladder.",
        "Куб необученного должен быть в лестнице.",
    )
    attributes = next((each for each in in_use(definition.sheet.groups) if each.key == ATTRIBUTE), group)
    _fits(
        not group.adds_attribute or not (attributes is group or in_dice or definition.is_rated_in_dice(attributes)),
        (*place, "adds_attribute"),
        "This needs another group, of attributes, and both must be rated in numbers.",
        "Для этого нужна другая группа, с характеристиками, и значения в обеих должны быть числами.",
    )


def _fights(definition: Definition) -> None:
    defence, initiative = definition.defence, definition.initiative
    if defence.way == "number":
        require_known(defence.number, [each.key for each in in_use(definition.sheet.numbers)], ("defence", "number"))
        _fits(
            any(rule.takes_difficulty for rule in definition.checks),
            ("defence", "way"),
            "No check of these rules takes a difficulty.",
            "Ни у одной проверки этих правил нет сложности.",
        )
    require(
        defence.way != "check" or defence.skill, ("defence", "skill"), "missing", "Name the skill.", "Назови навык."
    )
    here = ("initiative", "formula")
    _fits(not (initiative.skill and initiative.formula), here, "A skill or a formula.", "Либо навык, либо формула.")
    try:
        if initiative.formula:
            notation.parse(initiative.formula)
    except notation.NotationError:
        raise RulesError(here, "formula", Words("This is no dice formula.", "Это не формула кубов.")) from None


def _ties_to_the_sheet(definition: Definition, rule: Rule, place: Place) -> None:
    counters = ["", *(each.key for each in in_use(definition.sheet.counters))]
    _fits(
        definition.ratings_for(rule),
        (*place, "rating"),
        "No group of the sheet is rated in what this check needs: dice for a size, numbers for the rest.",
        "На листе нет группы с нужными значениями: кубами для размера, числами для остального.",
    )
    if rule.second:
        require_known(rule.second.counter, counters, (*place, "second", "counter"))
    if rule.again:
        require_known(rule.again.counter, counters, (*place, "again", "counter"))
        _fits(
            rule.again.dice != "misses" or rule.hits,
            (*place, "again", "dice"),
            "There are misses only where hits are counted.",
            "Промахи бывают только при счёте успехов.",
        )


def _dearest(definition: Definition, rule: Rule) -> Iterator[Setup]:
    rating = rule.dice.ladder[-1] if rule.rating == "size" else limits.MAX_NUMBER
    nets = {"extra_die": (1, -1), "step": (-1 if rule.rolls_under else 1,)}.get(rule.advantage.does, (1,))
    most = rule.second.count if rule.second else 0
    seconds = {most, min(most, definition.most_dice(rule) // 2)} if rule.second and rule.second.counter else {most}
    middle_face = max(rule.dice.ladder or [rule.dice.sides]) // 2 + rule.dice.lowest
    for net, second in product(nets, seconds):
        advantages, disadvantages = (rule.advantage.most, 0) if net > 0 else (0, rule.advantage.most)
        yield Setup(rule, rating, middle_face, advantages, disadvantages, second, 0, definition.most_dice(rule))


@lru_cache(maxsize=256)
def _is_affordable(setup: Setup) -> bool:
    work = Work(limits.MAX_STEPS)
    try:
        work.spend(len(setup.fold.tallies(work)) * steps_to_judge(setup.rule))
    except TooMuchWork:
        return False
    return True


def _work(definition: Definition, rule: Rule, place: Place) -> None:
    require(
        rule.goal.of == "nothing" or all(map(_is_affordable, _dearest(definition, rule))),
        (*place, "dice"),
        "too_much_work",
        f"The limit of work for the odds is {limits.MAX_STEPS} steps, and the largest roll takes more."
        " Use fewer dice, sides, explosions or special cases.",
        f"Предел работы над шансами — {limits.MAX_STEPS} шагов, а самому большому броску нужно больше."
        " Убавь кубов, граней, взрывов или особых случаев.",
    )
