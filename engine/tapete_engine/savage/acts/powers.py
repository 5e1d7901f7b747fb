"""What casters do besides casting (P2, P8), and waking a sleeper."""

from typing import Literal

from tapete_engine.base.frozen import Id, Name
from tapete_engine.base.names import fold
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal
from tapete_engine.model.savage.harms import HarmTraits
from tapete_engine.model.savage.powers.known import MAX_POWERS, KnownPower
from tapete_engine.model.savage.powers.running import RunningPower
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage.acts.turn import SavageAct, require_perk
from tapete_engine.savage.economy import Declared, spend_action
from tapete_engine.savage.effects.arcana import grimoire_of, known_powers, most_points, powers_to_learn
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.harm.drained_soul import drained_levels, mark_drained
from tapete_engine.savage.harm.survival import MAX_FATIGUE, tire
from tapete_engine.savage.lookup import savage
from tapete_engine.savage.power_points import regain_points, room_for_points
from tapete_engine.savage.powers.pricing import find_power, require_rank
from tapete_engine.savage.scene import require_within_reach
from tapete_engine.savage.upkeep.enchantments import ShakeOffPower, enchanted
from tapete_engine.savage.upkeep.running_powers import end_power, maintain, running_power, upkeep_cost
from tapete_engine.table.actions import Steps
from tapete_engine.table.events.pieces import CharacterSet
from tapete_engine.table.play import Play


class _OnARunningPower(SavageAct):
    power: Name
    """Its id in the character's `running_powers`, or its name. Of several with that name, the oldest."""

    def running(self, play: Play, sheet: SavageSheet) -> RunningPower:
        names = {one.name for one in grimoire_of(play.rules).named(self.power)}
        named = (one for one in sheet.running_powers if one.power in names or fold(one.name or "") == fold(self.power))
        if found := running_power(sheet, self.power) or next(named, None):
            return found
        raise Illegal(
            "not_applicable", Phrase("{who} has no running power {name!r}.", who=sheet.label, name=self.power)
        )


class Maintain(_OnARunningPower, tag="maintain_power"):
    """Pay 1 power point for each target, and a running power lasts as long again. It is free, at any moment (P8)."""

    action: Literal["maintain_power"]

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        running = self.running(play, sheet)
        if running.rounds is None and running.until is None:
            raise Illegal("not_applicable", Phrase("{power} is permanent.", power=running.power))
        play.require(not sheet.is_down, "cannot_act", Phrase("{who} is in no state to do that.", who=sheet.label))
        if (cost := upkeep_cost(play, sheet.id, running)) > sheet.power_points:
            lacking = Phrase(
                "That costs {cost} power point(s), and {who} has {points}.",
                cost=cost,
                who=sheet.label,
                points=sheet.power_points,
            )
            raise Illegal("no_power_points", lacking)
        maintain(play, sheet.id, running)
        return ()


class DropPower(_OnARunningPower, tag="drop_power"):
    """End a running power. It is free, at any moment (P8)."""

    action: Literal["drop_power"]

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        end_power(play, sheet.id, self.running(play, sheet), "dropped")
        return ()


class SoulDrain(SavageAct, tag="soul_drain"):
    """With Soul Drain, take 1 Fatigue, which only rest lifts, for 5 power points."""

    action: Literal["soul_drain"]

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        require_perk(play, sheet, "drains_soul")
        able = sheet.fatigue < MAX_FATIGUE and not sheet.is_down
        play.require(able, "cannot_act", Phrase("{who} is in no state to do that.", who=sheet.label))
        if not room_for_points(play.state, sheet):
            raise Illegal("not_applicable", Phrase("{who} is not below a `max_power_points`.", who=sheet.label))
        tire(play, sheet.id, 1)
        mark_drained(play, sheet.id, drained_levels(sheet) + 1)
        regain_points(play, sheet.id, effects_of(play.state, sheet).perk("drains_soul"), "soul_drain")
        return ()


class LearnPower(SavageAct, tag="learn_power"):
    """Add one of the powers that an Arcane Background or New Powers allows, of the character's rank or lower (P2)."""

    action: Literal["learn_power"]
    power: Name
    """As the sheet is to write it: `Bolt`, or `Vórtice (Explosión)`."""
    trappings: HarmTraits = ()
    """Its look and element (P14)."""

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        power = find_power(play, self.power)[0]
        if len(sheet.powers) >= MAX_POWERS:
            raise Illegal("limit_reached", Phrase("A sheet has at most {most} powers.", most=MAX_POWERS))
        new = all(power is not known for _, known in known_powers(play.rules, sheet))
        play.require(
            new, "requirement_unmet", Phrase("{who} already knows {power}.", who=sheet.label, power=power.name)
        )
        full = Phrase("{who} has all the powers that their Edges allow.", who=sheet.label)
        play.require(powers_to_learn(play.state, sheet), "requirement_unmet", full)
        require_rank(play, sheet, power.rank)
        taught = sheet.but(powers=(*sheet.powers, KnownPower(name=self.power, trappings=self.trappings)))
        play.emit(CharacterSet(character=sheet.id, sheet=taught, reason="edited", changed_fields=("powers",)))
        if not sheet.powers and not sheet.power_points and (pool := most_points(play.state, taught)):
            filled = taught.but(power_points=pool)
            play.emit(CharacterSet(character=sheet.id, sheet=filled, reason="edited", changed_fields=("power_points",)))
        return ()


class Rouse(SavageAct, Declared, tag="rouse"):
    """An action: shake somebody whom a power put to sleep, who gets another roll. For a din, the GM sends it as the
    sleeper, with no `target`."""

    action: Literal["rouse"]
    target: Id | None = None
    """The id of the sleeper."""

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        sleeper = savage(play.find_free(self.target or sheet.id))
        sleep = next((one for one, _ in enchanted(sleeper) if one.name == "unconscious"), None)
        if sleep is None:
            raise Illegal("not_applicable", Phrase("No power keeps {who} asleep.", who=sleeper.label))
        if sleeper.id == sheet.id:
            play.require_gm(Phrase("say that a din wakes a sleeper"))
        else:
            require_within_reach(play, sheet, sleeper)
            spend_action(play, sheet, self.actions, rolls=False)
        return (ShakeOffPower(character=sleeper.id, condition=sleep),)
