"""Starting and ending savage encounters, and who is in them (S12, S14, C1, C8)."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal
from tapete_engine.model.savage.chase import Chase, Group
from tapete_engine.model.savage.encounter import SavageEncounter
from tapete_engine.savage.chase.groups import add_group, card_sharers, keep_crews, lay_track, leave_group, part_packs
from tapete_engine.savage.chase.upkeep import end_vehicle_conditions
from tapete_engine.savage.durations import lift_scenes_fatigue
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.events.chase import ChaseBecameFight
from tapete_engine.savage.lookup import encounter_by_id, place_of, savage, sheet_of
from tapete_engine.savage.turns.cards import deal, set_hold
from tapete_engine.savage.turns.rounds import needs_card
from tapete_engine.savage.turns.tasks import suspend_tasks
from tapete_engine.table.conditions import end_conditions, set_condition, when_turns_stop
from tapete_engine.table.events.pieces import CharacterSet, EncounterEnded, EncounterStarted
from tapete_engine.table.events.turns import CombatantJoined, CombatantLeft
from tapete_engine.table.gear.passing import forget_spots
from tapete_engine.table.play import Play
from tapete_engine.table.turn_order import MAX_TAKING_PART, NewCombatants, default_side

# Leaves the deck room for the extra cards that Edges draw.
MAX_CARDS = 40


class _Card(NamedTuple):
    characters: tuple[str, ...]
    side: str
    surprised: bool = False


def start(play: Play, encounter: SavageEncounter, combatants: Sequence[NewCombatants]) -> None:
    chase = encounter.chase
    bare = encounter.but(chase=chase.but(groups=())) if chase else encounter
    play.emit(EncounterStarted(encounter=encounter.id, snapshot=bare))
    if chase:
        lay_track(play, encounter.id, chase)
    join(play, encounter.id, combatants, chase.groups if chase else ())


def join(play: Play, encounter: str, combatants: Sequence[NewCombatants], groups: Sequence[Group]) -> None:
    """Those who join in mid-round are dealt in at once."""
    for group in groups:
        add_group(play, encounter, group)
    cards = [_Card(members, group.side) for group in groups for members in card_sharers(play, group)]
    for card in (*cards, *_newcomers_cards(play, combatants)):
        _seat_combatant(play, encounter, card)


def _newcomers_cards(play: Play, combatants: Sequence[NewCombatants]) -> Iterable[_Card]:
    """Extras listed together share a card, as do copies of one sheet (`ork-1`, `ork-2`) that are listed singly."""
    cards: dict[object, _Card] = {}
    for index, newcomers in enumerate(combatants):
        if newcomers.initiative_modifier or newcomers.advantage or newcomers.disadvantage:
            raise Illegal(
                "wrong_system", Phrase("Cards set a savage turn order, so there is no initiative roll to modify.")
            )
        for character in newcomers.characters:
            sheet = savage(play.find(character))
            side = newcomers.side or default_side(play, character)
            band = index if len(newcomers.characters) > 1 else re.sub(r"[-_ ]?\d+$", "", character)
            alone = sheet.wild_card or play.state.is_player_character(character)
            key = character if alone else (band, side, newcomers.surprised, sheet.hidden)
            cards[key] = _Card((*(cards[key].characters if key in cards else ()), character), side, newcomers.surprised)
    return cards.values()


def _seat_combatant(play: Play, encounter_id: str, card: _Card) -> None:
    encounter = encounter_by_id(play, encounter_id)
    for member in card.characters:
        if play.state.encounter_of(member) or card.characters.count(member) > 1:
            raise Illegal("in_encounter", Phrase("{who} is already in an encounter.", who=sheet_of(play, member).label))
    if len(encounter.combatants) >= MAX_CARDS or len(encounter.characters) + len(card.characters) > MAX_TAKING_PART:
        raise Illegal(
            "limit_reached",
            Phrase(
                "An encounter has at most {cards} cards and {characters} characters.",
                cards=MAX_CARDS,
                characters=MAX_TAKING_PART,
            ),
        )
    poised = all(effects_of(play.state, sheet_of(play, one)).perk("starts_on_hold") for one in card.characters)
    play.emit(
        CombatantJoined(
            encounter=encounter_id,
            combatant=str(play.next_seq),
            characters=card.characters,
            side=card.side,
            surprised=card.surprised and not poised,
        )
    )
    joined = encounter_by_id(play, encounter_id).combatants[-1]
    if poised and not encounter.free_order:
        set_hold(play, encounter_id, joined, "holding")
    elif encounter.round and needs_card(play, joined) and not (card.surprised and encounter.round == 1):
        deal(play, encounter_id, joined)


def leave(play: Play, encounter: SavageEncounter, character: str) -> None:
    if (place := place_of(play.state, character)) and place.encounter == encounter.id:
        leave_group(play, place, character)
    if combatant := encounter.combatant_of(character):
        play.emit(CombatantLeft(encounter=encounter.id, combatant=combatant.id, characters=(character,)))
    _stand_down(play, character)


def end(
    play: Play,
    encounter: SavageEncounter,
    reason: Literal["gm", "escaped", "stopped", "gave_up", "round_limit", "goal", "task_over"],
) -> None:
    """Wounds, Shaken and bleeding out all outlive it."""
    for character in encounter.characters:
        _stand_down(play, character)
    keep_crews(play, encounter)
    suspend_tasks(play, encounter.id)
    forget_spots(play, encounter.id)
    play.emit(EncounterEnded(encounter=encounter.id, reason=reason))


def _stand_down(play: Play, character: str) -> None:
    lift_scenes_fatigue(play, character)
    when_turns_stop(play, character)
    sheet = sheet_of(play, character)
    if (lasting := tuple(weapon for weapon in sheet.weapons if not weapon.for_the_scene)) != sheet.weapons:
        bare = sheet.but(weapons=lasting)
        play.emit(CharacterSet(character=character, sheet=bare, reason="edited", changed_fields=("weapons",)))
    end_conditions(play, character, "aiming", "upper_hand")
    for grip in sheet_of(play, character).conditions:
        if grip.won_in_round:
            set_condition(play, character, grip.but(won_in_round=0))
    end_vehicle_conditions(play, character, "start_of_next_turn", "end_of_next_turn", "end_of_this_turn")


def turn_into_fight(play: Play, encounter: SavageEncounter, chase: Chase) -> None:
    """Those who escaped are left out (C8)."""
    for character in (one for group in chase.groups if group.escaped for one in group.characters):
        leave(play, encounter_by_id(play, encounter.id), character)
    part_packs(play, chase)
    keep_crews(play, encounter)
    play.emit(ChaseBecameFight(encounter=encounter.id))
