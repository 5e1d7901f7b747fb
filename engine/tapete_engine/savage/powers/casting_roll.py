"""The numbers of a casting's roll."""

from tapete_engine.dice.traced import labelled
from tapete_engine.model.savage.powers.rows import Power
from tapete_engine.savage.attack.modifiers import Attacker
from tapete_engine.savage.harm.poison import poisons_in
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.savage.powers.casting import Subject
from tapete_engine.savage.rolls.dice import RollSpec
from tapete_engine.savage.rolls.modifiers import trait_spec


def casting_roll(
    by: Attacker, power: Power, subjects: tuple[Subject, ...], short: int, modifiers: tuple[str, ...]
) -> tuple[RollSpec, tuple[Subject, ...]]:
    """A lone target's penalties never stop the activation (P12), but what lays them open helps it."""
    play, lone = by.play, subjects[0] if len(subjects) == 1 and not power.template else None
    own = [("shorting", -short), ("difficult_power", power.penalty)]
    if lone and power.routine == "heal" and "poison" in modifiers:
        own += [("poison", one.value or 0) for one in poisons_in(sheet_of(play, lone.id))[:1]]
    bonuses = (
        tuple(one for one in lone.mark.modifiers if one.value > 0 and not _cancels(by, one.source)) if lone else ()
    )
    if lone and bonuses:
        left = tuple(one for one in lone.mark.modifiers if one not in bonuses)
        subjects = (lone.but(mark=lone.mark.but(modifiers=left)),)
    opposed = power.routine == "dispel" or (power.opposed_by and any(one.unwilling for one in subjects))
    spec = trait_spec(
        play,
        by.sheet,
        by.weapon.attack_skill,
        "cast",
        (*by.turn_penalties, *labelled(own), *bonuses, *by.options.declared_modifiers()),
        foe=lone.id if lone else None,
        facts=by.facts | ({"opposed"} if opposed else set()),
        important=by.options.important,
        fails_critically=short > 0,
        target=lone.id if lone and (bonuses or "poison" in modifiers) else None,
    )
    return spec, subjects


def _cancels(by: Attacker, source: str) -> bool:
    """Whether a bonus only wins back a penalty, as seeing in the dark does."""
    return source == "glow" or any(
        one.source == source for one in by.effects.holding("cancel", ("attack", "traits"), by.facts)
    )
