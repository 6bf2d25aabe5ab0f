"""What a person enters for a check: whether they may, and what it brings into the attempt."""

from dataclasses import replace

from django.utils.translation import gettext as _

from campaigns.language import say
from campaigns.models import NOTE_LENGTH
from campaigns.parameters import require_accepted, wrong_value
from campaigns.refusals import Forbidden, Refusal
from campaigns.viewer import Viewer
from campaigns.visibility import Audience
from characters.models import Character
from characters.sheets import Ratings
from rolls.state import TableState
from rules.attempts import Attempt, Inputs, Modifier
from rules.chips import with_chips
from rules.inputs import Input, Mode, Setter
from rules.spec import Spec
from rules.values import Ally, Partner, Someone, Text


def may_set(viewer: Viewer, each: Input) -> bool:
    return viewer.is_gm or each.setter == Setter.ANYONE or (each.setter == Setter.TRUSTED and viewer.is_trusted)


def offered(spec: Spec, attempt: Attempt, mode: Mode) -> dict[str, Input]:
    return {each.key: each for each in spec.inputs if each.is_offered(attempt, mode)}


def choices(state: TableState, each: Input, attempt: Attempt, roller: Character | None, mode: Mode) -> dict[str, str]:
    """For an input that names an attribute or a character: the names of those that it may, by slug or uid."""
    match each.values:
        case Partner():
            # The roll that is being corrected may have used one that has since been retired.
            skills = state.catalog.by_slug.values() if mode == Mode.CORRECT else state.catalog.attributes
            return {skill.slug: skill.name for skill in skills if skill.is_attribute}
        case Ally(is_able=is_able):
            return {ally.uid: ally.name for ally in state.allies(roller) if is_able(attempt, ally.ratings.values)}
    return state.targets(roller)


def admit(state: TableState, attempt: Attempt, inputs: Inputs, roller: Character | None, mode: Mode) -> None:
    """Refuses whatever this viewer's own form could not have sent for this attempt."""
    allowed = offered(state.spec, attempt, mode)
    require_accepted(allowed, inputs)
    for key, value in inputs.items():
        each = allowed[key]
        if each.is_default(value):
            continue
        if not may_set(state.viewer, each):
            raise _left_to_the_gm(each)
        if isinstance(each.values, Partner | Someone) and value not in choices(state, each, attempt, roller, mode):
            if isinstance(each.values, Ally):
                raise Refusal(say(each.values.unable), code="unable_ally")
            raise wrong_value(say(each.label))


def _left_to_the_gm(each: Input) -> Forbidden:
    if each.setter == Setter.GM:
        return Forbidden(_("Only the GM can do this."), code="gm_only")
    message = _("At a strict table the difficulty, modifiers, help and Advantages come from the GM.")
    return Forbidden(message, code="strict_table")


def with_inputs(state: TableState, attempt: Attempt, inputs: Inputs, roller: Character | None) -> Attempt:
    """The attempt with these inputs on top of its own, and with the names, modifiers and attribute that they bring."""
    named = {key: name for key, name in attempt.named.items() if key not in inputs}
    modifiers = [modifier for modifier in attempt.modifiers if modifier.source not in inputs]
    for key, value in inputs.items():
        values = state.spec.inputs_by_key[key].values
        if isinstance(values, Someone) and value:
            named[key] = state.targets(roller).get(value, "")
        if isinstance(values, Ally) and value:
            modifiers.append(Modifier(*values.gives, source=key))
    attempt = replace(attempt, inputs=attempt.inputs | inputs, named=named, modifiers=tuple(modifiers))
    attempt = with_chips(state.system, attempt, attempt.chips)  # another kind of check may take others
    chosen = next((each.of(attempt) for each in state.spec.inputs if isinstance(each.values, Partner)), "")
    return replace(attempt, partner=ratings_of(state, attempt).partner(chosen or attempt.skill.usual_attribute))


def ratings_of(state: TableState, attempt: Attempt) -> Ratings:
    return Ratings(state.catalog, attempt.stats, attempt.ratings)


def is_signed(spec: Spec, inputs: Inputs, mode: Mode) -> bool:
    """The card shows who entered what a strict table would leave to the GM. On an answer, an ally's name is enough."""
    given = (spec.inputs_by_key[key] for key in inputs)
    return any(
        each.setter == Setter.TRUSTED and not (mode == Mode.ANSWER and isinstance(each.values, Ally)) for each in given
    )


def require_short_note(text: str) -> None:
    if not Text(NOTE_LENGTH).accepts(text):
        message = _("A note takes up to %(limit)d characters.") % {"limit": NOTE_LENGTH}
        raise Refusal(message, code="long_note")


def require_audience(audience: str) -> None:
    if audience not in Audience.values:
        raise wrong_value(_("Who sees it"))
