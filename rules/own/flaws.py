"""Why rules are refused, and where."""

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rules.words import Words

Place = tuple[str | int, ...]  # the way through a definition's data, with lists counted from 0


class RulesError(ValueError):
    def __init__(self, place: Place, code: str, reason: Words) -> None:
        super().__init__(f"{place}: {reason.en}")
        self.place, self.code, self.reason = place, code, reason

    @property
    def words(self) -> Words:
        """The reason after its place, with lists counted from 1."""
        place = " › ".join(str(each + 1) if isinstance(each, int) else each[:40] for each in self.place)
        return Words(f"{place}: {self.reason.en}", f"{place}: {self.reason.ru}") if place else self.reason


def require(holds: object, place: Place, code: str, en: str, ru: str) -> None:
    if not holds:
        raise RulesError(place, code, Words(en, ru))


LIMIT_NAMES = {
    "checks": Words("kinds of check", "видов проверки"),
    "outcomes": Words("outcomes", "исходов"),
    "specials": Words("special cases", "особых случаев"),
    "when": Words("facts in a special case", "условий в особом случае"),
    "ladder": Words("dice in a ladder", "кубов в лестнице"),
    "rungs": Words("difficulties", "сложностей"),
    "groups": Words("groups of ratings", "групп значений"),
    "counters": Words("counters", "счётчиков"),
    "numbers": Words("numbers on a sheet", "чисел на листе"),
    "skills": Words("skills", "навыков"),
    "count": Words("dice", "кубов"),
    "sides": Words("sides", "граней"),
    "times": Words("explosions", "взрывов"),
}


def over_limit(what: object, limit: object) -> Words:
    if not isinstance(what, str) or what not in LIMIT_NAMES:
        return Words(f"The limit is {limit}.", f"Предел — {limit}.")
    return Words(f"The limit of {LIMIT_NAMES[what].en} is {limit}.", f"Предел {LIMIT_NAMES[what].ru} — {limit}.")


def of_shape(error: ValidationError) -> RulesError:
    """The first thing that pydantic found."""
    first = error.errors()[0]
    # Pydantic names the members of a union as if they were places.
    place = tuple(each for each in first["loc"] if not str(each).startswith(("constrained-", "literal[")))
    return RulesError(place, *_reason(first, place))


def _reason(error: ErrorDetails, place: Place) -> tuple[str, Words]:
    context = error.get("ctx", {})
    match error["type"]:
        case "too_long" | "less_than_equal":
            return "limit", over_limit(place[-1], context.get("max_length", context.get("le")))
        case "string_too_long":
            longest = context["max_length"]
            return "limit", Words(f"The limit of characters is {longest}.", f"Предел знаков — {longest}.")
        case "greater_than_equal":
            return "limit", Words(f"The least allowed is {context['ge']}.", f"Можно не меньше {context['ge']}.")
        case "missing" | "too_short" | "string_too_short":
            return "missing", Words("This must be filled in.", "Это нужно заполнить.")
        case "extra_forbidden":
            return "unknown", Words("Rules have no such setting.", "Такой настройки в правилах нет.")
        case "literal_error" | "enum":
            choices = context["expected"].replace(" or ", ", ")
            return "choice", Words(f"Choose one of {choices}.", f"Нужно одно из: {choices}.")
        case "int_type":
            return "type", Words("A whole number is needed.", "Нужно целое число.")
        case "string_pattern_mismatch":
            return "characters", Words(
                "This has a character that is not allowed here, or is too long for a key.",
                "Здесь недопустимый знак или слишком длинный ключ.",
            )
    return "type", Words("This value is of the wrong type.", "Значение не того вида.")
