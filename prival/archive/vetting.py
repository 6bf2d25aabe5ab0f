"""What a record's shape cannot say: whether this campaign's rule system could have written it. Its `Spec` decides."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from campaigns import shapes
from campaigns.models import NAME_LENGTH, Secrecy
from characters.conditions import Until, read_conditions
from characters.counters import TableCounter
from characters.history import LABELS
from characters.items import Item
from characters.sheets import ANY_SKILL
from prival.archive.flaws import Flaw, require
from prival.archive.records import (
    CallRecord,
    ChangeRecord,
    CharacterRecord,
    RevisionRecord,
    RollRecord,
    SceneRecord,
    SkillRecord,
)
from rolls import receipts
from rolls.checks.chips import ORIGINS
from rolls.receipts.schema import MAX_THROWS, Phrase, Receipt
from rolls.scenes.clocks import read_clocks
from rolls.scenes.roles import read_roles
from rules import SYSTEMS, chips
from rules.attempts import BLOW, CALL, CHIP, REWARD, SECRET, Attempt, Gives, SkillFacts
from rules.dice.draws import SCALE, Draws
from rules.outcomes import Tone
from rules.own.flaws import RulesError
from rules.own.inputs import KIND
from rules.own.spec import KEY as OWN
from rules.own.system import OwnSystem
from rules.own.validation import checked
from rules.results import EffectKind
from rules.spec import Spec
from rules.system import System
from rules.values import Number, Someone, Text

# Numbers outgrow their forms: Advantages add up, and a defence takes its attack's total.
ANY_NUMBER = Number(-(10**4), 10**4)
WORD, NAME = Text(50), Text(NAME_LENGTH)
NAMES: TypeAdapter[Any] = TypeAdapter(shapes.Names)
REFS: TypeAdapter[Any] = TypeAdapter(list[shapes.Ref])


def _fits(shape: TypeAdapter[Any], value: object) -> bool:
    try:
        shape.validate_python(value, strict=True)
    except ValidationError:
        return False
    return True


@lru_cache(maxsize=1024)
def _add_up(chances: tuple[str, ...]) -> bool:
    return not chances or sum(map(Fraction, chances)) == 1


def _phrases(receipt: Receipt) -> Iterator[Phrase]:
    dice, target, verdict = receipt["dice"], receipt["target"], receipt["outcome"]
    yield from (*receipt["head"]["tags"], *dice["tags"], *dice["notes"], *(term["label"] for term in dice["terms"]))
    yield from (*target["notes"], *verdict["notes"], *receipt["gm"]["notes"])
    yield from (each for each in (target["label"], target["reason"], verdict["label"]) if each is not None)


def _own_rules(definition: dict[str, Any]) -> OwnSystem:
    try:
        return OwnSystem(checked(definition))
    except RulesError as error:
        raise Flaw(".".join(str(each)[:40] for each in ("definition", *error.place))) from None


class Vetting:
    """Give it the records in the file's order. Each method raises `Flaw`, or returns nothing."""

    def __init__(self, system: str, definition: dict[str, Any] | None) -> None:
        require((system == OWN) == (definition is not None), "definition")
        self.system: System = SYSTEMS[system]() if definition is None else _own_rules(definition)
        self.spec = self.system.spec
        # A GM's own rules change, and sheets and calls keep what any earlier revision allowed.
        self.is_own = definition is not None
        self._revisions: dict[int | None, System] = {None: self.system}
        self.slugs: set[str] = set()
        self.cast: set[str] = set()
        self.attacks: set[str] = set()  # the rolls so far that are blows
        self.table_counters: dict[str, TableCounter] = {}
        self._worded: set[tuple[object, ...]] = set()  # most kinds of phrase come up in roll after roll
        counters = {key for counter in self.spec.counters for key in (counter.key, counter.maximum) if key}
        counters |= {each.key for each in self.spec.retired_stats}
        self._effects = {EffectKind.COUNTER: counters, EffectKind.TAG: self.spec.tags, EffectKind.PIP: self.spec.pips}

    def revision(self, record: RevisionRecord) -> None:
        require(self.is_own and record.id not in self._revisions, "id")
        earlier = self._revisions[record.id] = _own_rules(record.definition)
        require(earlier.spec.stats_by_key.keys() <= self.spec.stats_by_key.keys(), "definition.sheet")

    def definition(self, revision: int | None) -> dict[str, Any] | None:
        system = self._revisions[revision]
        return system.definition.data() if isinstance(system, OwnSystem) else None

    def table_rules(self, values: Mapping[str, Any]) -> None:
        require(values.keys() == self.spec.default_table_rules.keys(), "table_rules")
        require(all(each.accepts(values[each.key]) for each in self.spec.table_rules), "table_rules")

    def counters(self, counters: list[TableCounter]) -> None:
        self.table_counters = {each.key: each for each in counters}
        require(len(self.table_counters) == len(counters), "counters")

    def skill(self, record: SkillRecord) -> None:
        require(record.slug != ANY_SKILL and record.slug not in self.slugs, "slug")
        require(record.kind in (*self.spec.skills.kinds, *self.spec.skills.retired_kinds), "kind")
        require(not record.hook or record.hook in self.spec.skills.hooks, "hook")
        self.slugs.add(record.slug)

    def character(self, record: CharacterRecord) -> None:
        require(record.uid not in self.cast, "uid")
        require(not record.is_npc or (record.player, record.borrower) == (None, None), "player")
        require(not record.in_bestiary or (record.is_npc and record.retired), "in_bestiary")
        self.conditions(record.conditions, "conditions")
        require(len({item.uid for item in record.gear}) == len(record.gear), "gear")
        for key, value in record.counts.items():
            require(key in self.table_counters and value == self.table_counters[key].within(value), "counts")
        self._numbers(record.stats, record.ratings)
        self.cast.add(record.uid)

    def conditions(self, stored: list[Any], field: str) -> None:
        conditions = read_conditions(stored)
        require(len({each.uid for each in conditions}) == len(conditions), field)
        for each in conditions:
            require(each.tag in self.spec.tags if each.tag else each.name, field)
            require(bool(each.rounds) == (each.until == Until.ROUNDS), field)
            require(each.gives is None or self._can_be_given(each.gives), field)

    def scene(self, record: SceneRecord) -> None:
        self.conditions(record.situations, "situations")
        clocks = read_clocks(record.clocks)
        require(len({each.uid for each in clocks}) == len(clocks), "clocks")
        require(all(each.filled <= each.size for each in clocks), "clocks")
        require(record.started_at or not record.ended_at, "ended_at")
        require(len({each.entry for each in read_roles(record.cast)}) == len(record.cast), "cast")
        require(set(record.hidden) <= set(record.npcs), "hidden")

    def _can_be_given(self, gives: Gives) -> bool:
        """An input that the rules no longer have is kept, and does nothing."""
        if len(gives.skills) > chips.MAX_SKILLS or not all(map(WORD.accepts, (gives.input, *gives.skills))):
            return False
        is_known = gives.input in chips.givable(self.spec)
        return chips.is_possible(self.spec, gives) if is_known else abs(gives.amount) <= chips.MAX_AMOUNT

    def change(self, record: ChangeRecord) -> None:
        name = record.field
        is_named = name in LABELS or name in self.spec.stats_by_key or name in self.table_counters
        require(is_named or name.startswith(("skill:", "hidden:", "item:")), "field")
        for side, value in (("old", record.old), ("new", record.new)):
            require(value is None or isinstance(value, Item) == name.startswith("item:"), side)
        if name.startswith("skill:") or name == "flat":
            require(record.old is None or self._is_rating(record.old), "old")
            require(record.new is None or self._is_rating(record.new), "new")

    def call(self, record: CallRecord) -> None:
        require(record.attack is None or self.spec.defence, "attack")
        kinds = (record.attack, record.camp_day, record.rivals, record.against)
        require(not (record.rivals or record.against) or sum(map(bool, kinds)) == 1, "rivals")
        for key, value in (*record.inputs.items(), *(record.rivals["inputs"].items() if record.rivals else ())):
            self._input(key, value)

    def roll(self, record: RollRecord) -> None:
        require(record.revision in self._revisions, "revision")
        spec = self._revisions[record.revision].spec
        versions = [
            receipts.load(each) for each in (*(version["receipt"] for version in record.earlier), record.receipt)
        ]
        for receipt in versions:
            self._receipt(receipt, spec, is_free=not record.skill)
        self._blow(record)
        require(len(record.tries) in (0, len(Secrecy)), "tries")
        if not record.skill:
            require(not (record.attempt or record.draws or record.effects or record.bases or record.call), "skill")
            require(versions[-1]["gm"]["to_oppose"] is None and not versions[-1]["gm"]["has_uses"], "gm")
            return
        require(record.character, "character")
        if record.attempt is None or record.draws is None or record.table_rules is None:
            raise Flaw("attempt")
        require(record.attempt.skill.ref == record.skill, "skill")
        self.table_rules(record.table_rules)
        self._attempt(record.attempt)
        require(record.attempt.rulings.outcome in ("", spec.plain_success), "rulings.outcome")
        self._draws(record.draws)
        for effect in record.effects:
            require(effect["character"] in self.cast and effect["key"] in self._effects[effect["kind"]], "effects")

    def _blow(self, record: RollRecord) -> None:
        require(bool(record.role) == (record.part_of is not None), "role")
        require(record.part_of is None or (record.part_of in self.attacks and not record.blow), "part_of")
        if record.blow or record.part_of:
            require(record.skill and not record.call and not record.bases, "blow")
        if blow := record.blow:
            require(blow.attacker.uid == record.character and blow.target.uid in self.cast, "blow")
            require(all(hand.formula for hand in blow.hands) and (blow.formula or not blow.wants_faces), "blow")
            self.attacks.add(record.uid)

    def _is_rating(self, value: object) -> bool:
        """A skill may have changed its kind since it was rated."""
        skills = self.spec.skills
        if self.is_own:
            return ANY_NUMBER.accepts(value)
        return any(
            each.accepts(value) for each in (skills.rating, skills.flat.values, *skills.ratings_by_kind.values())
        )

    def _numbers(self, stats: Mapping[str, Any], ratings: Mapping[str, int]) -> None:
        known = self.spec.stats_by_key
        for name, value in stats.items():
            is_earlier_flat = self.is_own and name == "flat" and self._is_rating(value)
            require(name in known and (value is None or known[name].accepts(value) or is_earlier_flat), name)
        require(all(map(self._is_rating, set(ratings.values()))), "ratings")

    def _attempt(self, attempt: Attempt) -> None:
        self._numbers(attempt.stats, attempt.ratings)
        require(_fits(REFS, [attempt.skill.ref, *attempt.ratings]), "ratings")
        for skill in filter(None, (attempt.skill, attempt.partner)):
            self._skill_facts(skill)
        for key, value in attempt.inputs.items():
            self._input(key, value)
        inputs = self.spec.inputs_by_key
        people = {key for key, value in attempt.inputs.items() if value and isinstance(inputs[key].values, Someone)}
        require(attempt.named.keys() == people and all(map(NAME.accepts, attempt.named.values())), "named")
        for modifier in attempt.modifiers:
            self._input(modifier.input, modifier.value)
            require(modifier.source in (BLOW, CALL, CHIP, REWARD, SECRET, *people), "source")
            require(not isinstance(inputs[modifier.input].values, Someone), "modifiers")
        for chip in attempt.chips:
            is_named = WORD.accepts(chip.key) and NAME.accepts(chip.name) and chip.origin in ORIGINS
            require(is_named and self._can_be_given(chip.gives), "chips")
        require(attempt.rulings.use in ("", *self.spec.uses), "rulings.use")
        require(NAME.accepts(attempt.entered_by), "entered_by")

    @staticmethod
    def _skill_facts(skill: SkillFacts) -> None:
        words = (skill.slug, skill.kind, skill.hook, skill.usual_attribute, skill.specialisation)
        require(all(map(WORD.accepts, words)) and _fits(NAMES, skill.names), "skill")

    def _input(self, key: str, value: Any) -> None:
        each = self.spec.inputs_by_key.get(key)
        if each is None:
            raise Flaw(key)
        if isinstance(each.values, Someone):
            require(each.accepts(value) and (not value or value in self.cast), key)
        elif self.is_own and key == KIND.key:
            require(value is None or WORD.accepts(value), key)
        else:
            require(each.accepts(value) or (isinstance(each.values, Number) and ANY_NUMBER.accepts(value)), key)

    @staticmethod
    def _draws(draws: Draws) -> None:
        names = [*draws.fixed, *draws.typed]
        require(len(names) <= 2 * MAX_THROWS and all(map(NAME.accepts, (draws.seed, *names))), "draws")
        require(all(0 <= draw < SCALE for draw in draws.fixed.values()), "draws")

    def _receipt(self, receipt: Receipt, spec: Spec, *, is_free: bool) -> None:
        target, verdict, hints, outcomes = receipt["target"], receipt["outcome"], receipt["gm"], spec.outcomes
        if is_free:
            require(verdict["outcome"] == verdict["tone"] == Tone.NEUTRAL and verdict["label"], "outcome")
        else:
            require(verdict["outcome"] in outcomes and verdict["tone"] == outcomes[verdict["outcome"]].tone, "outcome")
        require(target["odds"].keys() <= outcomes.keys() and _add_up(tuple(target["odds"].values())), "odds")
        require(target["chance"] is None or Fraction(target["chance"]) <= 1, "chance")
        require(hints["to_oppose"] is None or self.spec.defence, "gm")
        require(not hints["has_uses"] or receipt["dice"]["total"] is not None, "total")
        for die in receipt["dice"]["dice"]:
            is_thrown = die["face"] >= 1 and die["sides"] >= 2
            require(die["face"] <= die["sides"] and (is_thrown or die["source"] == "fixed"), "face")
        for phrase in _phrases(receipt):
            self._phrase(phrase)

    def _phrase(self, phrase: Phrase) -> None:
        require(isinstance(phrase.get("code"), str), "code")
        kind = (phrase["code"], *phrase, *map(type, phrase.values()))
        if kind in self._worded:
            return
        try:
            for language in ("ru", "en"):
                self.system.word(phrase, language)
        except (KeyError, TypeError):
            raise Flaw("code") from None
        if len(self._worded) < 10_000:
            self._worded.add(kind)
