"""Turns a character and a trait into a roll, with every modifier that their sheet gives."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from tapete_engine.dice.traced import Modifiers, labelled
from tapete_engine.model.conditions import Condition
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.traits import TraitDie
from tapete_engine.savage.effects.dice import die_under
from tapete_engine.savage.effects.facts import from_request, of_distance, of_foe, of_sources
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.effects.weighing import NO_FACTS, Effects, Facts, Pairs
from tapete_engine.savage.events.rolls import Purpose
from tapete_engine.savage.lookup import acts_on_low_card, holds_joker
from tapete_engine.savage.rolls.dice import RollSpec
from tapete_engine.savage.stats import linked_attribute, wound_penalty
from tapete_engine.table.play import Play

# Support waits for something that the character sets out to do, and is not wasted on a reflex.
_DELIBERATE: tuple[Purpose, ...] = (
    "roll",
    "attack",
    "cast",
    "test",
    "grapple",
    "escape",
    "jump",
    "healing",
    "maneuver",
)
_SCOPES: dict[Purpose, str] = {
    "shaken": "recover",
    "stunned": "recover",
    "control": "maneuver",
    # The scope `healing` is the skill's, and so is not that of mending a Construct with Repair.
    "healing": "traits",
    "poison": "resist",
    "paralysis": "resist",
    "stun": "resist",
}


class _Roller(NamedTuple):
    play: Play
    sheet: SavageSheet
    effects: Effects
    trait: str
    purpose: Purpose
    facts: Facts


def _wounds_and_fatigue(it: _Roller) -> Pairs:
    """A Soak ignores both (S42), and a perk may ignore wounds to survive (S38, S40, S57)."""
    if it.purpose in ("soak", "vehicle_soak") and it.play.rules.soak_ignores_penalties:
        return
    surviving = it.purpose in ("incapacitation", "bleeding_out")
    if not (surviving and it.effects.perk("ignores_wounds_to_survive")):
        yield "wounds", wound_penalty(it.play.state, it.sheet, it.facts)
    yield "fatigue", -it.sheet.fatigue


def scopes_of(sheet: SavageSheet, trait: str, purpose: Purpose) -> tuple[str, ...]:
    """The names under which an effect may bear on a roll."""
    return (_SCOPES.get(purpose, purpose), trait, f"{linked_attribute(sheet, trait)}_skills", "traits")


def facts_of(play: Play, sheet: SavageSheet, trait: str) -> set[str]:
    """What is true of any roll that a character makes with a trait."""
    if holds_joker(play, sheet.id):
        return {f"trait:{trait}", "joker"}
    return {f"trait:{trait}", "low_card"} if acts_on_low_card(play.state, sheet.id) else {f"trait:{trait}"}


def reroll_bonus(play: Play, sheet: SavageSheet) -> Modifiers:
    """What a trait roll gains when a Benny rerolls it (S56)."""
    return labelled(effects_of(play.state, sheet).added(("trait_reroll",)))


def die_modifiers(die: TraitDie | None) -> Pairs:
    """The n of d12+n (S1), or the −2 of an unskilled roll (S5)."""
    return [("unskilled", -2) if die is None else ("trait_bonus", die.plus)]


def sight(play: Play, sheet: SavageSheet, distance: float | None, facts: Facts = NO_FACTS) -> Pairs:
    """What hinders a roll that relies on seeing something that far away (S45)."""
    return effects_of(play.state, sheet).added(("by_sight",), of_distance(distance) | facts)


def _boosts(it: _Roller, foe: str | None) -> Iterator[Condition]:
    for one in it.sheet.conditions:
        if one.name == "supported" and (it.trait in one.traits if one.traits else it.purpose in _DELIBERATE):
            yield one
        if one.name == "upper_hand" and foe is not None and one.source in (foe, None):
            yield one


def _boost_modifiers(it: _Roller, boosts: tuple[Condition, ...]) -> Pairs:
    """S7, S36."""
    support, cap = sum(one.value or 0 for one in boosts if one.name == "supported"), it.play.rules.support_cap
    yield "support", support if cap is None else min(support, cap)
    if any(one.name == "upper_hand" for one in boosts):
        yield "upper_hand", 2


def _from_perks(effects: Effects, scopes: tuple[str, ...], facts: Facts) -> dict[str, Any]:
    return {
        "free_reroll": effects.free_reroll(scopes, facts),
        "wild_sides": effects.perk("wild_die", facts) or 6,
        "futile": bool(effects.perk("cannot_succeed", facts)),
        "perks": effects.granted_for(facts),
    }


def trait_spec(
    play: Play,
    sheet: SavageSheet,
    trait: str,
    purpose: Purpose,
    extra: Modifiers = (),
    *,
    foe: str | None = None,
    facts: Facts = NO_FACTS,
    **details: Any,
) -> RollSpec:
    """`extra` holds the modifiers of the scene, `facts` what else is true of it, and `details` the spec's other fields.

    An attack has several targets, so what depends on one, and what cancels penalties, is added target by target.
    """
    state, effects = play.state, effects_of(play.state, sheet)
    scopes, facts = scopes_of(sheet, trait, purpose), facts_of(play, sheet, trait) | facts
    if purpose == "roll" and any(fact.startswith("against:") for fact in facts):
        scopes += ("oppose",)
    if extra:
        facts |= from_request(state, (), extra)
    if purpose != "attack" and foe and (piece := state.piece(foe)):
        facts |= of_foe(state, piece) | of_sources(sheet, foe)
    it, die = _Roller(play, sheet, effects, trait, purpose, facts), die_under(effects, sheet, trait, facts)
    boosts = tuple(_boosts(it, foe))
    pairs = [*die_modifiers(die), *_wounds_and_fatigue(it), *effects.added(scopes, facts)]
    if boosts:
        pairs += _boost_modifiers(it, boosts)
    modifiers = (*labelled(pairs), *extra)
    if purpose != "attack" and effects.any_that("cancel"):
        modifiers += labelled(effects.cancelled(scopes, facts, modifiers))
    if effects.any_that("grant") or effects.any_that("reroll"):
        details = _from_perks(effects, scopes, facts) | details
    return RollSpec(
        character=sheet.id,
        trait=trait,
        purpose=purpose,
        sides=die.sides if die else 4,
        modifiers=modifiers,
        spends=() if boosts and play.is_unaware(sheet.id) else boosts,
        **{"wild_die": sheet.wild_card, **details},
    )
