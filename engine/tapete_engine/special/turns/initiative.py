"""Who is in a fight, and in what order (F9)."""

from collections.abc import Sequence
from itertools import combinations
from typing import Literal

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal
from tapete_engine.dice.traced import kept_total, labelled, sum_of
from tapete_engine.model.special.encounter import InitiativeTerms, SpecialCombatant, SpecialEncounter
from tapete_engine.special.checks.arithmetic import sway
from tapete_engine.special.checks.dice import roll_swayed
from tapete_engine.special.events.turns import InitiativeRolled, TieRolled
from tapete_engine.special.lookup import fight_by_id, sheet_of, special
from tapete_engine.special.stats import conditions_giving, initiative_modifiers
from tapete_engine.special.turns.points import remember_weapon
from tapete_engine.special.turns.upkeep import cool_weapons
from tapete_engine.table.conditions import when_turns_stop
from tapete_engine.table.events.pieces import EncounterEnded
from tapete_engine.table.events.turns import CombatantJoined, CombatantLeft
from tapete_engine.table.gear.passing import forget_spots
from tapete_engine.table.play import Play
from tapete_engine.table.turn_order import MAX_TAKING_PART, NewCombatants, default_side

# Entered dice can tie for ever. Past this many each, the order of listing stands.
MAX_ROLL_OFFS = 8


def join(play: Play, encounter: str, combatants: Sequence[NewCombatants]) -> None:
    for newcomers in combatants:
        if newcomers.surprised:
            raise Illegal("wrong_system", Phrase("`surprised` is not a special rule; give `disadvantage` instead."))
        terms = InitiativeTerms(
            modifier=newcomers.initiative_modifier, advantage=newcomers.advantage, disadvantage=newcomers.disadvantage
        )
        for character in newcomers.characters:
            sheet = special(play.find(character))
            if play.state.encounter_of(character):
                raise Illegal("in_encounter", Phrase("{who} is already in an encounter.", who=sheet.label))
            if len(fight_by_id(play, encounter).combatants) >= MAX_TAKING_PART:
                raise Illegal(
                    "limit_reached",
                    Phrase("An encounter has at most {characters} characters.", characters=MAX_TAKING_PART),
                )
            side = newcomers.side or default_side(play, character)
            play.emit(
                CombatantJoined(
                    encounter=encounter, combatant=character, characters=(character,), side=side, initiative_terms=terms
                )
            )
    if fight_by_id(play, encounter).has_order:
        roll_initiative(play, encounter)


def roll_initiative(play: Play, encounter: str) -> None:
    """For those who have none yet, in the order that they joined."""
    newcomers = [one for one in fight_by_id(play, encounter).combatants if one.initiative is None]
    for combatant in newcomers:
        _roll_for(play, encounter, combatant)
    while tied := _owe_a_roll_off(fight_by_id(play, encounter).combatants):
        for character in tied:
            play.emit(TieRolled(encounter=encounter, character=character, dice=(play.chance.roll("initiative", 6),)))


def _roll_for(play: Play, encounter: str, combatant: SpecialCombatant) -> None:
    sheet, terms = sheet_of(play, combatant.id), combatant.initiative_terms
    swayed = sway(
        terms.advantage or conditions_giving(sheet, "advantage", "initiative"),
        terms.disadvantage or conditions_giving(sheet, "disadvantage", "initiative"),
    )
    dice = roll_swayed(play, "initiative", 1, swayed)
    modifiers = (*labelled(initiative_modifiers(sheet)), *labelled([("modifier", terms.modifier)], declared=True))
    play.emit(
        InitiativeRolled(
            encounter=encounter,
            character=sheet.id,
            dice=dice,
            modifiers=modifiers,
            total=kept_total(dice) + sum_of(modifiers),
            reflexes=sheet.attributes.perception + sheet.attributes.agility,
        )
    )


def _owe_a_roll_off(combatants: Sequence[SpecialCombatant]) -> list[str]:
    """Two are tied while one's rank begins with the other's. Dice are only added, so settled places stay."""
    ranks = {one.id: one.rank for one in combatants}
    owing: set[str] = set()
    for pair in combinations(ranks, 2):
        shared = min(len(ranks[one]) for one in pair)
        if ranks[pair[0]][:shared] == ranks[pair[1]][:shared]:
            owing.update(one for one in pair if len(ranks[one]) == shared)
    return [one.id for one in combatants if one.id in owing and len(one.initiative_terms.roll_off) < MAX_ROLL_OFFS]


def leave(play: Play, encounter: SpecialEncounter, character: str) -> None:
    play.emit(CombatantLeft(encounter=encounter.id, combatant=character, characters=(character,)))
    when_turns_stop(play, character)


def end(play: Play, encounter: SpecialEncounter, reason: Literal["gm", "gave_up"]) -> None:
    """Weapons cool and are cycled. Burns and poison outlive the fight."""
    for character in encounter.characters:
        when_turns_stop(play, character)
        cool_weapons(play, character, turns=2)
        remember_weapon(play, character, None)
    forget_spots(play, encounter.id)
    play.emit(EncounterEnded(encounter=encounter.id, reason=reason))
