"""Turns a character and a trait into a roll, with every modifier that their sheet gives."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from tapete_engine.dice.traced import Modifiers, labelled
from tapete_engine.model.conditions import Condition
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.traits import TraitDie
from tapete_engine.savage.events.rolls import Purpose
from tapete_engine.savage.lookup import holds_joker
from tapete_engine.savage.perks import injuries_named, labelled_perk, leadership, own_modifiers, perk, trait_die
from tapete_engine.savage.rolls.dice import RollSpec
from tapete_engine.savage.stats import is_distracted, is_prone, wound_penalty
from tapete_engine.table.play import Play

Pairs = Iterable[tuple[str, int]]

# Support waits for something that the character sets out to do, and is not wasted on a reflex.
_DELIBERATE: tuple[Purpose, ...] = ("roll", "attack", "test", "grapple", "escape", "jump", "healing", "maneuver")
_SCOPES: dict[Purpose, str] = {"shaken": "recover", "stunned": "recover", "control": "maneuver"}


class Situation(NamedTuple):
    play: Play
    sheet: SavageSheet
    trait: str
    purpose: Purpose


def wounds_and_fatigue(it: Situation) -> Pairs:
    """S38, S40; a Soak ignores both (S42), and Hard to Kill ignores wounds to survive (S57)."""
    if it.purpose == "soak" and it.play.rules.soak_ignores_penalties:
        return
    surviving = it.purpose in ("incapacitation", "bleeding_out")
    if not (surviving and perk(it.sheet, "ignores_wounds_to_survive")):
        yield "wounds", wound_penalty(it.sheet)
    yield "fatigue", -it.sheet.fatigue


def conditions(it: Situation) -> Pairs:
    """S35, S38, S45."""
    if is_distracted(it.sheet):
        yield "distracted", -2
    if it.trait == "fighting" and is_prone(it.sheet):
        yield "prone", -2
    if it.trait == "persuasion" and injuries_named(it.sheet, "scar"):
        yield "scar", -2


def joker(it: Situation) -> Pairs:
    """S13."""
    if holds_joker(it.play, it.sheet.id):
        yield "joker", 2


def edges(it: Situation) -> Pairs:
    """S53, S57."""
    if it.purpose == "soak":
        yield labelled_perk(it.sheet, "soak")
    if it.purpose in ("shaken", "stunned"):
        yield labelled_perk(it.sheet, "recover")
        yield leadership(it.play.state, it.sheet, "followers_recover")


def written_on_sheet(it: Situation) -> Pairs:
    return own_modifiers(it.sheet, "traits", it.trait, _SCOPES.get(it.purpose, it.purpose))


_FROM_SHEET: tuple[Callable[[Situation], Pairs], ...] = (wounds_and_fatigue, conditions, joker, edges, written_on_sheet)


def die_modifiers(die: TraitDie | None) -> Pairs:
    """The n of d12+n (S1), or the −2 of an unskilled roll (S5)."""
    return [("unskilled", -2) if die is None else ("trait_bonus", die.plus)]


def one_eyed(sheet: SavageSheet, distance: float | None) -> Pairs:
    """S45."""
    if distance is not None and distance > 5 and injuries_named(sheet, "blinded"):
        yield "blinded", -2


def _boosts(it: Situation, foe: str | None) -> Iterator[Condition]:
    for one in it.sheet.conditions:
        if one.name == "supported" and (it.trait in one.traits if one.traits else it.purpose in _DELIBERATE):
            yield one
        if one.name == "upper_hand" and foe is not None and one.source in (foe, None):
            yield one


def _boost_modifiers(it: Situation, boosts: tuple[Condition, ...]) -> Pairs:
    """S7, S36."""
    support, cap = sum(one.value or 0 for one in boosts if one.name == "supported"), it.play.rules.support_cap
    yield "support", support if cap is None else min(support, cap)
    if any(one.name == "upper_hand" for one in boosts):
        yield "upper_hand", 2


def trait_spec(
    play: Play,
    sheet: SavageSheet,
    trait: str,
    purpose: Purpose,
    extra: Modifiers = (),
    *,
    foe: str | None = None,
    **details: Any,
) -> RollSpec:
    """`extra` holds the modifiers of the scene, and `details` any other fields of the spec."""
    it, die = Situation(play, sheet, trait, purpose), trait_die(sheet, trait)
    boosts = tuple(_boosts(it, foe))
    pairs = [*die_modifiers(die), *(pair for rule in _FROM_SHEET for pair in rule(it))]
    if boosts:
        pairs += _boost_modifiers(it, boosts)
    return RollSpec(
        character=sheet.id,
        trait=trait,
        purpose=purpose,
        sides=die.sides if die else 4,
        modifiers=(*labelled(pairs), *extra),
        spends=() if boosts and play.is_unaware(sheet.id) else boosts,
        **{"wild_die": sheet.wild_card, **details},
    )
