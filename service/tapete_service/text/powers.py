"""Powers' names, and what a caster chose, in words."""

from tapete_engine.base.names import fold
from tapete_engine.model.conditions import Condition
from tapete_engine.model.savage.powers import POWERS
from tapete_engine.model.savage.powers.rows import MARKINGS
from tapete_engine.savage.effects.arcana import own_power
from tapete_engine.savage.events.powers import PowerDeclared
from tapete_engine.table.events.pieces import ConditionSet
from tapete_service.text.style import Safe
from tapete_service.text.words import NOTHING, Words

_LEFT_BY_POWERS = frozenset((*(power.key for power in POWERS.values()), *MARKINGS, "lingering_damage"))


def power_name(w: Words, power: str, own_name: str | None = None) -> Safe:
    """A caster's own name for it comes first, as sheets write it: `Vórtice (Explosión)`."""
    usual = w.term("power", power)
    return Safe(w.text(own_name) + w.aside(usual)) if own_name else usual


def choice_words(w: Words, choice: str) -> Safe:
    kinds = ("power_choice", "trait", "edge", "power", "injury", "harm_trait")
    return next((w.term(kind, choice) for kind in kinds if w.has(f"{kind}.{choice}")), w.text(choice))


def story_note(w: Words, kind: str, caster: str | None) -> Safe:
    """`kind` is a note's: `power:Illusion`, or `power_raised:Illusion`."""
    outcome, _, name = kind.partition(":")
    own = own_power(w.reader.rules, name)
    row = own.as_row() if own else POWERS.get(name)
    summary = w.text(row.summary[w.style.language == "es"]) if row else NOTHING
    return w.sentences(w.say(f"note.{outcome}", who=w.name(caster), power=power_name(w, name)), summary)


def is_a_power(w: Words, condition: str) -> bool:
    """By its name, which is all that a glimpse shows."""
    return condition in _LEFT_BY_POWERS or any(fold(one.name) == condition for one in w.reader.rules.custom_powers)


def _covered(condition: Condition) -> tuple[str, ...]:
    """A raise takes Deflection beyond the kind of attack that was chosen."""
    for_one_kind = condition.traits in (("ranged",), ("melee",)) and condition.effects
    return ("any_attack",) if for_one_kind and not any(one.when for one in condition.effects) else condition.traits


def _what_it_covers(w: Words, it: ConditionSet, choice: str) -> Safe:
    on_a_weapon = any(f"weapon:{fold(choice)}" in effect.when for effect in it.condition.effects)
    return w.weapon(it.character, choice) if on_a_weapon else choice_words(w, choice)


def under_a_power(w: Words, it: ConditionSet) -> Safe:
    condition = it.condition
    details = w.aside(
        *(_what_it_covers(w, it, one) for one in _covered(condition)),
        w.say(f"ends.{condition.ends}") if condition.ends else None,
    )
    left_by = condition.enchantment
    if it.renewed and not (left_by and left_by.eases):
        return NOTHING
    cast_again = any(isinstance(one, PowerDeclared) for one in w.events[: w.place] if one.action_id == it.action_id)
    eased = it.renewed and not cast_again
    name = w.term("condition", condition.name)
    return w.say(
        "running.eased" if eased else "running.gains", who=w.name(it.character), condition=name, details=details
    )
