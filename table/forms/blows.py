"""The forms of a blow: to strike it, to defend against it, and to change it."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from django import forms
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns import visibility
from campaigns.numbers import NumberField
from characters import fallen
from characters.forms import set_choices
from characters.models import Character
from characters.sheets import ANY_SKILL, Held, Line
from rolls.checks import attempts, chips
from rolls.checks.cards import card_of
from rolls.checks.dice import FACES_LENGTH
from rolls.checks.previews import Preview, preview_for, without_odds
from rolls.checks.requests import Request
from rolls.exchanges import sides, striking
from rolls.models import Roll
from rolls.receipts.blows import MAX_DAMAGE, Role
from rolls.state import TableState
from rules.attempts import Attempt, SkillFacts
from rules.inputs import Mode
from table.forms.inputs import ChipFields, InputsForm, Options, RevisionField, unique_ids

TARGETS_AT_FIRST = 10  # the rest are fetched when they are asked for


def _faces(label: Any) -> forms.CharField:
    return forms.CharField(label=label, max_length=FACES_LENGTH, required=False)


def _skills(state: TableState, character: Character, is_fit: Callable[[SkillFacts], bool]) -> dict[str, Line]:
    """By ref, those on the sheet first."""
    ratings = sides.ratings_of(state, character)
    lines = [*filter(None, [ratings.line(ANY_SKILL)]), *ratings.skills, *ratings.attributes]
    lines.sort(key=lambda line: line.value is None and line.ref != ANY_SKILL)
    return {line.ref: line for line in lines if not line.skill.retired and is_fit(line.facts)}


def _named(lines: dict[str, Line]) -> Options:
    return [(ref, line.name) for ref, line in lines.items()]


class SideForm(ChipFields, InputsForm):
    """What an attack and a defence share."""

    skill = forms.ChoiceField(label=gettext_lazy("Skill"), required=False)
    faces = _faces(gettext_lazy("Physical dice: what did they show?"))

    def __init__(
        self, data: Any, state: TableState, character: Character, line: Line | None, role: str, **options: Any
    ) -> None:
        blows, self.character = state.system.blows, character
        given = blows.defence_inputs if role else blows.attack_inputs
        blank = sides.blank_attempt(state, character, line, given) if line else None
        super().__init__(data, state, blank, character, Mode.ROLL, **options)
        self.withhold({*sides.withheld_inputs(state.system, role), "hides_difficulty"})

    @cached_property
    def _entered(self) -> Attempt | None:
        sent = {key: value for key, value in self.inputs().items() if self.may_fill(key)}
        return self.blank and attempts.filled_in(self.state, self.blank, sent, self.character, self.mode)

    @cached_property
    def attempt(self) -> Attempt | None:
        if self._entered is None:
            return None
        waived = chips.waivable(self.state, self._entered).intersection(self.flipped_keys)
        return chips.waiving(self.state, self._entered, waived)

    def chips(self) -> list[chips.ShownChip]:
        attempt = self._entered
        return chips.shown_chips(self.state, attempt, chips.waivable(self.state, attempt)) if attempt else []

    @cached_property
    def preview(self) -> Preview:
        if self.attempt is None:
            return Preview()
        return without_odds(preview_for(self.state, self.character, self.attempt, None), self.wrong_numbers)

    def folded_fields(self) -> list[forms.BoundField]:
        return [self.shown[key] for key in self.offered if key in self.shown]

    def request(self) -> Request:
        data = self.cleaned_data
        return Request(data["skill"], self.inputs(), faces=data["faces"], waived_chips=self.flipped_keys)


@dataclass(frozen=True)
class Aim:
    """A target's button. Only the GM's has its numbers."""

    uid: str
    name: str
    mark: str
    is_last: bool
    numbers: str = ""
    chance: Fraction | None = None


class StrikeForm(RevisionField, SideForm):
    weapon = forms.CharField(required=False)
    feint = forms.ChoiceField(label=gettext_lazy("Feint"), required=False)
    feint_faces = _faces(gettext_lazy("The feint's physical die"))
    off_hand = forms.ChoiceField(label=gettext_lazy("Off hand"), required=False)
    off_hand_faces = _faces(gettext_lazy("The off hand's physical die"))

    def __init__(self, data: Any, state: TableState, character: Character, *, is_opened: bool = False) -> None:
        """`is_opened` is for one in a slot, which may stand beside the one that a fight shows."""
        blows, habits, ratings = state.system.blows, character.habits, sides.ratings_of(state, character)
        self.weapons: list[Held] = state.sheet(character).damage
        self.is_opened, self.shows_all = is_opened, bool(data and data.get("all"))
        self.weapon_uid = data["weapon"] if data and "weapon" in data else self._usual_weapon(character)
        weapon = next((each for each in self.weapons if each.item.uid == self.weapon_uid), None)
        self.needs_skill = weapon is None or weapon.line is None
        skills = _skills(state, character, blows.may_attack_with) if self.needs_skill else {}
        usual = "" if weapon else habits.get("unarmed", ANY_SKILL if ratings.flat is not None else "")
        skill = data.get("skill", usual) if data else usual
        line = skills.get(skill) if weapon is None or self.needs_skill else weapon.line
        if data is not None:
            data = data.copy()
            data["skill"] = skill if skill in skills else ""
        ids = unique_ids("strike", character.uid, is_opened)
        super().__init__(data, state, character, line, "", auto_id=ids, initial={"skill": usual})
        set_choices(self, "skill", [("", "—"), *_named(skills)])
        feints = {line.ref: line for line in striking.hooked(state, character, blows.feints)}
        others = [each.item for each in self.weapons if weapon and (each != weapon or each.item.quantity > 1)]
        self._offer("feint", _named(feints))
        self._offer("off_hand", [(item.uid, item.name) for item in others] if blows.ambidexterity else [])

    def _usual_weapon(self, character: Character) -> str:
        uids = [each.item.uid for each in sorted(self.weapons, key=lambda each: not each.is_weapon)]
        last = character.habits.get("weapon")
        return str(last) if last in uids else next(iter(uids), "")

    def _offer(self, name: str, options: Options) -> None:
        if options:
            set_choices(self, name, [("", "—"), *options])
        else:
            del self.fields[name], self.fields[f"{name}_faces"]

    def may_fill(self, name: str) -> bool:
        return super().may_fill("faces" if name.endswith("_faces") else name)

    @cached_property
    def _candidates(self) -> tuple[list[Character], list[Character]]:
        """The foes who still stand, and everyone else."""
        state, attacker = self.state, self.character
        everyone = list(striking.possible_targets(state, attacker).values())
        fighting = set(state.fight.order) if state.fight and state.is_fighting(attacker) else None
        foes = [
            each
            for each in everyone
            if each.is_npc != attacker.is_npc
            and not fallen.is_down(state.spec, each)
            and (fighting is None or each.uid in fighting)
        ]
        ordered = list({each.uid: each for each in (*foes, *everyone)}.values())
        count = min(len(foes or everyone), TARGETS_AT_FIRST)
        return ordered[:count], ordered[count:]

    def aims(self) -> list[Aim]:
        first, rest = self._candidates
        return [self._aim(each) for each in (*first, *(rest if self.shows_all else ()))]

    @property
    def more_targets(self) -> int:
        return 0 if self.shows_all else len(self._candidates[1])

    def _aim(self, target: Character) -> Aim:
        state, spec = self.state, self.state.spec
        known = target.uid, target.name, fallen.mark(spec, target), target.uid == self.character.habits.get("target")
        if not visibility.sees_chance_to_hit(state.viewer):
            return Aim(*known)
        facts, numbers = striking.as_target(state, target), []
        if spec.health and facts.has_hit_points:
            numbers.append(_("hit points %(left)d") % {"left": target.stats.get(spec.health.key) or 0})
        if facts.armour:
            numbers.append(_("armour %(number)d") % {"number": facts.armour})
        has_odds = self.attempt and not (self.wrong_numbers or self.preview.lock)
        chance = striking.chance_to_hit(state, self.attempt, target) if self.attempt and has_odds else None
        return Aim(*known, " · ".join(numbers), chance)

    def strike(self) -> striking.Strike:
        data = self.cleaned_data
        extras = {name: data.get(name, "") for name in ("feint", "feint_faces", "off_hand", "off_hand_faces")}
        return striking.Strike(self.data.get("target", ""), self.weapon_uid, self.request(), **extras)


class DefendForm(SideForm):
    def __init__(self, data: Any, state: TableState, attack: Roll, target: Character, *, is_opened: bool) -> None:
        state, self.is_opened = state.under(attack.rules), is_opened
        self.card = card_of(state.viewer, attack)
        skills, usual = _skills(state, target, state.system.blows.may_defend_with), sides.usual_defence(state, target)
        first = usual.ref if usual else next(iter(skills), "")
        initial = {"skill": first} | sides.usual_reaction(state, target)
        line = skills.get(data.get("skill", "") if data else first)
        ids = unique_ids("defend", attack.uid, target.uid, is_opened)
        super().__init__(data, state, target, line, Role.DEFENCE, auto_id=ids, initial=initial)
        set_choices(self, "skill", _named(skills))
        self.fields["skill"].required = True

    @property
    def reaction(self) -> forms.BoundField | None:
        return self.shown.get(self.state.system.blows.reaction) if self.state.is_fighting(self.character) else None

    def folded_fields(self) -> list[forms.BoundField]:
        return [field for field in super().folded_fields() if field is not self.reaction]


class DamageFacesForm(forms.Form):
    faces = _faces(gettext_lazy("The damage dice: what did they show?"))


class DamageForm(forms.Form):
    damage = NumberField(
        label=gettext_lazy("Hit points to take off"),
        min_value=0,
        max_value=MAX_DAMAGE,
        required=False,
        help_text=gettext_lazy("Blank: the dice less armour."),
    )


class TargetForm(forms.Form):
    target = forms.ChoiceField(label=gettext_lazy("Target"))

    def __init__(self, data: Any, state: TableState, attack: Roll) -> None:
        assert attack.character is not None
        target = attack.blow.target
        super().__init__(data, auto_id=unique_ids("target", attack.uid), initial={"target": target.uid})
        names = {uid: each.name for uid, each in striking.possible_targets(state, attack.character).items()}
        set_choices(self, "target", list(({target.uid: target.name} | names).items()))


class UsualDefenceForm(forms.Form):
    skill = forms.ChoiceField(label=gettext_lazy("Defends with"))

    def __init__(self, data: Any, state: TableState, character: Character) -> None:
        usual = sides.usual_defence(state, character)
        super().__init__(data, auto_id=unique_ids("usual", character.uid), initial={"skill": usual and usual.ref})
        set_choices(self, "skill", _named(_skills(state, character, state.system.blows.may_defend_with)))
