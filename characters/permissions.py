"""Who may change what on a sheet."""

from typing import Any

from django.utils.translation import gettext as _

from campaigns import visibility
from campaigns.models import Secrecy
from campaigns.refusals import Forbidden
from campaigns.viewer import Viewer
from characters.catalog import Catalog
from characters.models import Character


def may_play(viewer: Viewer, character: Character) -> bool:
    return viewer.is_gm or viewer.sits_at(character.player_id, character.borrower_id)


def may_edit(viewer: Viewer, character: Character) -> bool:
    return viewer.is_gm or viewer.sits_at(character.player_id)


def is_free(character: Character) -> bool:
    """Prepared by the GM for any player to pick. A removed player's character waits for the GM to release it."""
    return not (character.is_npc or character.retired or character.player_id or character.borrower_id)


def require_play(viewer: Viewer, character: Character) -> None:
    if not may_play(viewer, character):
        raise Forbidden(_("This is someone else's character."), code="not_yours")


def require_edit(viewer: Viewer, character: Character) -> None:
    if not may_edit(viewer, character):
        raise Forbidden(_("This is someone else's character."), code="not_yours")


def ratings_are_fixed(viewer: Viewer, character: Character) -> bool:
    return not viewer.is_trusted and character.has_rolled


def is_gm_field(name: str, catalog: Catalog) -> bool:
    """The same whether or not a skill is hidden, so that a refusal tells nothing."""
    kind, _colon, ref = name.partition(":")
    skill = catalog.by_slug.get(ref) if kind == "skill" else None
    if skill and skill.hook in catalog.spec.skills.gm_hooks:
        return True
    if kind == "item" or name in catalog.counters:  # a player changes these by actions of their own
        return True
    return name == "flat" or visibility.field_secrecy(name, []) == Secrecy.GM


def check_changes(viewer: Viewer, character: Character, changes: dict[str, Any], catalog: Catalog) -> None:
    require_play(viewer, character)
    if viewer.is_gm:
        return
    counters = {counter.key: counter for counter in catalog.spec.counters}
    switches = {switch.key: switch for switch in catalog.spec.switches}
    for name, value in changes.items():
        if name in counters:
            # Raising a maximum may fill it, while the maximum itself may still be raised.
            gains = value > (character.stats.get(name) or 0) and counters[name].maximum not in changes
        elif name in switches:
            gains = switches[name].is_burden and not value
        else:
            gains = False
            require_edit(viewer, character)
            if is_gm_field(name, catalog):
                raise Forbidden(_("Only the GM can do this."), code="gm_only")
            if name not in ("name", "notes") and ratings_are_fixed(viewer, character):
                raise Forbidden(
                    _("At a strict table only the GM changes ratings after a character's first roll."),
                    code="strict_table",
                )
        if gains and not viewer.is_trusted:
            raise Forbidden(_("At a strict table only the GM restores points and clears fatigue."), code="strict_table")
