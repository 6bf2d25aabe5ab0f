"""The rules file: a definition and its skills, as `docs/rules-file.md` describes it."""

import json
from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field, ValidationError
from pydantic_core import from_json

from rules.own import limits
from rules.own.definition import Definition, in_use
from rules.own.flaws import RulesError, of_shape, require
from rules.own.parts import Key, OptionalKey, OptionalSlug, Part, Slug, Yes, line
from rules.own.validation import checked, require_distinct, require_known
from rules.spec import ATTRIBUTE
from rules.words import Words

FORMAT, VERSION = "prival-rules", 1
DESCRIPTION_LENGTH = 300
TAKEN_KEYS = ["any"]  # a quick NPC's one number


class FileSkill(Part):
    key: Slug
    group: Key
    name_ru: Annotated[str, line(80, 1)]
    name_en: Annotated[str, line(80)] = ""
    check: OptionalKey = ""  # blank is its group's
    attribute: OptionalSlug = ""
    takes_specialisations: Yes = False
    aliases: Annotated[str, line(200)] = ""
    description_ru: Annotated[str, line(DESCRIPTION_LENGTH)] = ""
    description_en: Annotated[str, line(DESCRIPTION_LENGTH)] = ""


class RulesFile(Part):
    rules: Definition
    skills: Annotated[tuple[FileSkill, ...], Field(max_length=limits.MAX_SKILLS)] = ()

    def written(self) -> bytes:
        content = {"format": FORMAT, "version": VERSION} | self.model_dump(mode="json", exclude_defaults=True)
        return f"{json.dumps(content, ensure_ascii=False, indent=2)}\n".encode()


def read(content: bytes) -> RulesFile:
    """Raises `RulesError`."""
    data = _opened(content)
    try:
        file = RulesFile.model_validate(data)
    except ValidationError as error:
        raise of_shape(error) from None
    try:
        checked(file.rules)
    except RulesError as error:
        raise RulesError(("rules", *error.place), error.code, error.reason) from None
    _skills(file.rules, file.skills)
    keys = ["", *(skill.key for skill in file.skills)]
    require_known(file.rules.defence.skill, keys, ("rules", "defence", "skill"))
    require_known(file.rules.initiative.skill, keys, ("rules", "initiative", "skill"))
    return file


def _opened(content: bytes) -> dict[str, Any]:
    most = limits.MAX_FILE_BYTES // 1024
    is_small = len(content) <= limits.MAX_FILE_BYTES
    require(is_small, (), "limit", f"The limit of a rules file is {most} KB.", f"Предел файла правил — {most} КБ.")
    try:
        data = from_json(content.removeprefix(b"\xef\xbb\xbf"), allow_inf_nan=False)  # Notepad adds that mark
    except ValueError as error:
        where = str(error).rpartition(" at ")[2]
        where_ru = where.replace("line", "строка").replace(" column", ", знак")
        reason = Words(
            f"This is not a rules file: it is not JSON at {where}.", f"Это не файл правил: ошибка в JSON ({where_ru})."
        )
        raise RulesError((), "not_json", reason) from None
    is_ours = isinstance(data, dict) and data.pop("format", None) == FORMAT
    require(is_ours, ("format",), "not_rules", "This is not a rules file of Prival.", "Это не файл правил Привала.")
    version = data.pop("version", None)
    require(type(version) is int and version > 0, ("version",), "type", "A version is needed.", "Нужен номер версии.")
    require(
        version <= VERSION,
        ("version",),
        "newer",
        "A newer Prival made this file. Ask the host to upgrade.",
        "Этот файл сделан в более новом Привале. Попроси хозяина сервера обновить его.",
    )
    return dict(data)


def _skills(definition: Definition, skills: Sequence[FileSkill]) -> None:
    require_distinct([skill.key for skill in skills], ("skills",))
    require_distinct([skill.name_ru.casefold().replace("ё", "е") for skill in skills], ("skills",), "name_ru")
    attributes = ["", *(skill.key for skill in skills if skill.group == ATTRIBUTE)]
    for at, skill in enumerate(skills):
        require(skill.key not in TAKEN_KEYS, ("skills", at, "key"), "twice", "This key is taken.", "Этот ключ занят.")
        require_known(skill.group, [each.key for each in in_use(definition.sheet.groups)], ("skills", at, "group"))
        require_known(skill.check, ["", *(rule.key for rule in definition.checks)], ("skills", at, "check"))
        require_known(skill.attribute, attributes, ("skills", at, "attribute"))
