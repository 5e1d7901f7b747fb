"""What a table's own conditions and weapon tags do in the special game, which has only plain bonuses."""

from collections.abc import Iterable, Iterator

from tapete_engine.base.names import fold
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal
from tapete_engine.model.conditions import Condition
from tapete_engine.model.custom import SPECIAL_SCOPES, CustomContent, CustomTag
from tapete_engine.model.savage.effects import Effect
from tapete_engine.model.savage.traits import trait_name
from tapete_engine.model.special.attributes import attribute_named
from tapete_engine.model.special.gear import SpecialWeapon

_OF_A_WEAPON = ("checks", "attack", "damage")


def require_plain(rules: CustomContent) -> None:
    if rules.custom_edges:
        raise Illegal("wrong_system", Phrase("Edges are savage. In this game a talent is a sheet's `modifiers`."))
    for one in (*rules.custom_conditions, *rules.custom_tags):
        scopes = (*(_OF_A_WEAPON if isinstance(one, CustomTag) else SPECIAL_SCOPES), *one.own_skills)
        for effect in one.effects:
            known = (scope in scopes or attribute_named(scope) for scope in effect.applies_to)
            if effect.does != "add" or effect.when or not all(known):
                raise Illegal(
                    "wrong_system", Phrase("{name} has an effect that only the savage game has.", name=one.name)
                )


def added(source: str, effects: Iterable[Effect], scopes: Iterable[str | None]) -> Iterator[tuple[str, int]]:
    wanted = {trait_name(scope) for scope in scopes if scope and fold(scope)}
    for effect in effects:
        if effect.does == "add" and any((attribute_named(one) or one) in wanted for one in effect.applies_to):
            yield source, effect.value


def from_tags(rules: CustomContent, weapon: SpecialWeapon, *scopes: str | None) -> Iterator[tuple[str, int]]:
    for tag in rules.custom_tags:
        if not tag.names.isdisjoint(map(fold, weapon.tags)):
            yield from added(tag.name, tag.effects, scopes)


def as_defined(rules: CustomContent, condition: Condition, clock: int | None = None) -> Condition:
    """It carries its effects from then on. With the `clock`, it is new, and also gets its usual length."""
    defined = next((one for one in rules.custom_conditions if fold(condition.name) in one.names), None)
    if defined is None:
        return condition
    condition = condition.but(effects=condition.effects or defined.effects)
    if clock is None or condition.has_a_span or "ends" in condition.model_fields_set:
        return condition
    until = None if defined.seconds is None else clock + defined.seconds
    return condition.but(ends=defined.ends, rounds=defined.rounds, until=until)
