"""Powers that last: their time, maintaining them, and their end (P8, P9, P11)."""

from typing import ClassVar

from tapete_engine.base.frozen import Id
from tapete_engine.model.conditions import Condition
from tapete_engine.model.enchantment import Enchantment
from tapete_engine.model.savage.encounter import ROUND_SECONDS
from tapete_engine.model.savage.orders import MaintainOrder
from tapete_engine.model.savage.powers.running import RunningPower
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage.events.powers import Ending, PowerEnded, RunningPowerSet
from tapete_engine.savage.events.sheets import WoundsChanged
from tapete_engine.savage.lookup import encounter_of, sheet_of
from tapete_engine.savage.power_points import change_points, recharge
from tapete_engine.savage.stats import wound_limit
from tapete_engine.table.actions import Steps
from tapete_engine.table.conditions import add_condition, end_conditions_where
from tapete_engine.table.play import Choice, Play
from tapete_engine.table.questions import Prompt, Question, options

MOST_ROUNDS = 100_000
# The marks on an action that casts, and on one whose cost is settled.
CASTING, PAID = "casting", "paid"


def running_power(sheet: SavageSheet, casting: str) -> RunningPower | None:
    return next((one for one in sheet.running_powers if one.id == casting), None)


def is_of(condition: Condition, caster: str, casting: str) -> bool:
    left_by = condition.enchantment
    return left_by is not None and (left_by.caster, left_by.running_power) == (caster, casting)


def end_power(play: Play, caster: str, running: RunningPower, reason: Ending) -> None:
    play.emit(
        PowerEnded(character=caster, running_power=running.id, power=running.power, name=running.name, reason=reason)
    )
    for bearer in dict.fromkeys((*running.targets, caster)):
        if bearer in play.state.characters:
            end_conditions_where(play, bearer, lambda one: is_of(one, caster, running.id))
            fall_if_overwounded(play, bearer)


def fall_if_overwounded(play: Play, character: str) -> None:
    """A body that shrinks may have more wounds than it can stand."""
    sheet = sheet_of(play, character)
    if sheet.wounds > (most := wound_limit(play.state, sheet)):
        play.emit(
            WoundsChanged(
                character=character,
                change=0,
                wounds=most,
                wounded_at=sheet.wounded_at[:most],
                rested_since=sheet.rested_since,
                lasting_wounds=min(sheet.lasting_wounds, most),
            )
        )
        add_condition(play, character, "incapacitated")


def end_all_powers(play: Play, caster: str, reason: Ending) -> None:
    for running in sheet_of(play, caster).running_powers:
        end_power(play, caster, running, reason)


def end_powers_of_the_fallen(play: Play) -> None:
    """P9. It reads only the state, so an edit ends them as a blow does."""
    for character in list(play.involved):
        sheet = play.state.characters.get(character)
        if isinstance(sheet, SavageSheet) and sheet.running_powers and sheet.has("incapacitated", "dead"):
            end_all_powers(play, character, "incapacitated")


def forget_target(play: Play, target: str) -> None:
    """For somebody who leaves the table."""
    end_all_powers(play, target, "removed")
    for caster in play.state.characters:
        for running in sheet_of(play, caster).running_powers:
            if running.targets == (target,):
                end_power(play, caster, running, "removed")
            elif target in running.targets:
                _count(play, caster, running.but(targets=tuple(one for one in running.targets if one != target)))


def end_if_on_nobody(play: Play, lifted: Enchantment) -> None:
    """With the last thing that it left gone, there is nothing to maintain, and the caster can rest."""
    caster = play.state.characters.get(lifted.caster or "")
    if isinstance(caster, SavageSheet) and (running := running_power(caster, lifted.running_power or "")):
        sheets = filter(None, map(play.state.characters.get, (*running.targets, caster.id)))
        if not any(is_of(one, caster.id, running.id) for sheet in sheets for one in sheet.conditions):
            end_power(play, caster.id, running, "removed")


def _count(play: Play, caster: str, running: RunningPower) -> None:
    play.emit(RunningPowerSet(character=caster, snapshot=running, reason="counted"))


def upkeep_cost(play: Play, caster: str, running: RunningPower) -> int:
    """1 for each target on whom it still works."""

    def bears(target: str) -> bool:
        own = (one for one in sheet_of(play, caster).conditions if one.source == target)
        sheet = play.state.characters.get(target)
        return sheet is not None and any(is_of(one, caster, running.id) for one in (*sheet.conditions, *own))

    return max(1, sum(map(bears, running.targets)))


def maintain(play: Play, caster: str, running: RunningPower, times: int = 1) -> RunningPower:
    """The caster has the points."""
    change_points(play, caster, -times * upkeep_cost(play, caster, running), "maintain")
    if running.rounds:
        running = running.but(rounds=min(MOST_ROUNDS, running.rounds + times * running.span))
    else:
        running = running.but(until=min(10**12, (running.until or 0) + times * running.span))
    play.emit(RunningPowerSet(character=caster, snapshot=running, reason="maintained", times=times))
    return running


def _order(sheet: SavageSheet, running: RunningPower) -> MaintainOrder:
    return running.maintain or sheet.orders.maintain


def _renewed(play: Play, caster: str, running: RunningPower, times: int = 1) -> RunningPower:
    """As standing orders maintain it, up to so many times. Points that a pending roll may need are not touched."""
    sheet = sheet_of(play, caster)
    order = _order(sheet, running)
    wanted = order == "always" or (order == "in_fights" and encounter_of(play.state, caster) is not None)
    times = min(times, sheet.power_points // upkeep_cost(play, caster, running))
    able = not sheet.is_down and not _is_casting(play, caster)
    return maintain(play, caster, running, times) if wanted and able and times else running


def _is_casting(play: Play, caster: str) -> bool:
    paused = play.state.actions.values()
    return any(one.actor == caster and CASTING in one.marks and PAID not in one.marks for one in paused)


def lapse_with_turn(play: Play, caster: str) -> None:
    """The caster's turn is ending, and with it the powers that are in their last round."""
    for running in sheet_of(play, caster).running_powers:
        if running.rounds == 1 and _renewed(play, caster, running).rounds == 1:
            end_power(play, caster, running, "lapsed")


def pass_power_rounds(play: Play, caster: str, rounds: int) -> None:
    for running in sheet_of(play, caster).running_powers:
        if running.rounds and rounds:
            kept = running
            if running.rounds <= rounds:
                kept = _renewed(play, caster, running, (rounds - running.rounds) // running.span + 1)
            if (left := (kept.rounds or 0) - rounds) > 0:
                _count(play, caster, kept.but(rounds=left))
            else:
                end_power(play, caster, running, "lapsed")


def pass_power_time(play: Play, caster: str, since: int) -> None:
    """The clock has moved. Outside a fight, rest begins when the last power runs out (P11)."""
    clock, resting_from = play.state.clock, since
    fighting = encounter_of(play.state, caster) is not None
    rounds = 0 if fighting else clock // ROUND_SECONDS - since // ROUND_SECONDS
    for running in sheet_of(play, caster).running_powers:
        if running.until is not None:
            overdue = (clock - running.until) // running.span + 1
            kept = _renewed(play, caster, running, overdue) if overdue > 0 else running
            resting_from = max(resting_from, kept.until or 0)
            if (kept.until or 0) <= clock:
                end_power(play, caster, kept, "lapsed")
        elif running.rounds:
            overdue = (rounds - running.rounds) // running.span + 1
            kept = _renewed(play, caster, running, overdue) if overdue > 0 else running
            resting_from = max(resting_from, since + (kept.rounds or 0) * ROUND_SECONDS)
    pass_power_rounds(play, caster, rounds)
    if not fighting and resting_from < clock and not sheet_of(play, caster).has("dead"):
        recharge(play, caster, clock - resting_from)


def offer_to_maintain(play: Play, caster: str) -> None:
    """As the caster's turn starts, for each power that would lapse as it ends."""
    sheet = sheet_of(play, caster)
    for running in sheet.running_powers:
        if running.rounds == 1 and _order(sheet, running) == "ask":
            play.spawn((MaintainOffer(character=caster, casting=running.id),))


class MaintainOffer(Question, tag="maintain"):
    """Nobody waits for it, and it closes when the power lapses."""

    blocking: ClassVar[bool] = False
    character: Id
    casting: Id

    def prompt(self, play: Play) -> Prompt:
        sheet = sheet_of(play, self.character) if self.character in play.state.characters else None
        running = running_power(sheet, self.casting) if sheet else None
        if sheet is None or running is None or running.rounds != 1 or sheet.is_down or _is_casting(play, sheet.id):
            return Prompt(self.character, options("let_lapse"))
        cost = upkeep_cost(play, sheet.id, running)
        offered = options("let_lapse", *["maintain"] * (cost <= sheet.power_points))
        return Prompt(sheet.id, offered, details={"power": running.name or running.power, "points_due": cost})

    def answered(self, play: Play, choice: Choice) -> Steps:
        if choice.option == "maintain" and (running := running_power(sheet_of(play, self.character), self.casting)):
            maintain(play, self.character, running)
        return ()
