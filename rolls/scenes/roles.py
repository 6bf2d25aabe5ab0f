"""Who a prepared scene is to have in it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from campaigns.shapes import Slug
from characters.bestiary import MAX_COPIES

MAX_ROLES = 20  # in one scene


@dataclass(frozen=True, kw_only=True)
class Role:
    entry: Slug  # the uid of a sheet in the bestiary
    count: Annotated[int, Field(ge=1, le=MAX_COPIES)] = 1
    is_hidden: bool = False


ROLES = TypeAdapter(list[Role])


def read_roles(stored: list[Any]) -> list[Role]:
    return ROLES.validate_python(stored)


def stored_roles(roles: Iterable[Role]) -> list[Any]:
    return list(ROLES.dump_python(list(roles), mode="json"))
