"""What the passing of game time does (S29, S43, S44, S49)."""

from tapete_engine.model.conditions import Condition
from tapete_engine.model.piece import Piece
from tapete_engine.model.savage.encounter import ROUND_SECONDS
from tapete_engine.savage.durations import after_lapse, lift_scenes_fatigue, pass_turns
from tapete_engine.savage.harm.injuries import end_expired_injuries
from tapete_engine.savage.harm.survival import Bleed
from tapete_engine.savage.lookup import encounter_of, sheet_of
from tapete_engine.savage.upkeep.enchantments import lingering_damage, tries_to_shake_off
from tapete_engine.savage.upkeep.recovery import Regenerate, Rest, can_regenerate
from tapete_engine.savage.upkeep.running_powers import pass_power_time
from tapete_engine.table.actions import Steps
from tapete_engine.table.conditions import pass_rounds, pass_time
from tapete_engine.table.flow import WhenFree, together
from tapete_engine.table.play import Play


def move_clock_to(play: Play, clock: int) -> None:
    """Encounters that run side by side share the clock, so it only moves for the one that is ahead."""
    if (seconds := clock - play.state.clock) <= 0:
        return
    turns = clock // ROUND_SECONDS - play.state.clock // ROUND_SECONDS
    for character in [one.id for one in play.state.characters.values() if one.conditions]:
        if encounter_of(play.state, character) is None:
            lift_scenes_fatigue(play, character)
    lapsing = {sheet.id: _lapsing(sheet, clock) for sheet in play.state.characters.values() if sheet.conditions}
    pass_time(play, seconds)
    branches: list[Steps] = []
    for character in play.state.characters:
        if (sheet := sheet_of(play, character)).powers or sheet.running_powers:
            pass_power_time(play, character, clock - seconds)
            sheet = sheet_of(play, character)
        end_expired_injuries(play, character)
        if set_off := [step for one in lapsing.get(character, ()) for step in after_lapse(play, character, one)]:
            branches.append((WhenFree(character=character, then=tuple(set_off)),))
        # In an encounter, bleeding and conditions follow the character's own turns.
        if not (sheet.wounds or sheet.conditions) or encounter_of(play.state, character):
            continue
        pass_turns(play, character, turns)
        pass_rounds(play, character, turns)
        if turns and (owed := (*lingering_damage(play, character), *tries_to_shake_off(sheet, turns))):
            branches.append((WhenFree(character=character, then=owed),))
        if sheet.wounds or sheet.has("bleeding_out") or can_regenerate(play.state, sheet):
            regrowth = (Regenerate(character=character, rounds=turns),) if can_regenerate(play.state, sheet) else ()
            due = (*regrowth, Bleed(character=character, turns=turns), Rest(character=character))
            branches.append((WhenFree(character=character, then=due),))
    if branches:
        play.spawn(together(branches))


def _lapsing(sheet: Piece, clock: int) -> list[Condition]:
    return [one for one in sheet.conditions if one.until is not None and one.until <= clock]
