"""A free attack: one plain Fighting roll outside a character's actions (S21, G3)."""

from collections.abc import Iterable

from tapete_engine.base.frozen import Id
from tapete_engine.base.refusal import Illegal, Overrun
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.vocabulary import Perk
from tapete_engine.model.savage.weapon import UNARMED, SavageWeapon
from tapete_engine.savage.attack.declare import declare_attack
from tapete_engine.savage.attack.request import SavageOptions
from tapete_engine.savage.attack.shots import roll_attack
from tapete_engine.savage.bennies import orders_of
from tapete_engine.savage.body import natural_weapons
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.effects.wielding import wielded
from tapete_engine.savage.lookup import place_of, sheet_of, vehicle_under
from tapete_engine.savage.scene import reach_of
from tapete_engine.savage.stats import usable_arms
from tapete_engine.savage.targets import SavageTarget
from tapete_engine.savage.uses import count_use, has_use_left
from tapete_engine.table.actions import Option, Steps
from tapete_engine.table.map.board import board_of
from tapete_engine.table.play import Choice, Play
from tapete_engine.table.questions import Prompt, Question, options
from tapete_engine.table.seats import REFEREE


def is_ready(play: Play, sheet: SavageSheet, perk: Perk | None = None) -> bool:
    """Neither Shaken, Stunned nor Bound, and with a use of the perk left in this round."""
    effects = effects_of(play.state, sheet)
    if effects.barred_by("react", "physical_action") or (effects.perk("intangible") and not melee_weapons(play, sheet)):
        return False
    return perk is None or has_use_left(play, sheet.id, perk, effects.perk(perk))


def spared_by_slipping_past(play: Play, mover: SavageSheet, foes: Iterable[str]) -> list[str]:
    """Of these foes, the first who could attack someone leaving their melee, as many as the mover's effects allow."""
    able = (one for one in foes if is_ready(play, sheet_of(play, one)))
    return list(able)[: effects_of(play.state, mover).perk("slips_past")]


def melee_weapons(play: Play, sheet: SavageSheet) -> list[SavageWeapon]:
    """Those in hand, their natural ones, and then their fists. The intangible have only what is magic."""
    arms = usable_arms(play.state, sheet)
    usable = (w for one in sheet.weapons if (w := one.in_melee).in_hand and w.ammo != 0 and arms > w.two_handed)
    weapons = [
        weapon for weapon in (*usable, *natural_weapons(play.state, sheet)) if not weapon.ranged and not weapon.area
    ]
    if UNARMED.id not in (weapon.id for weapon in sheet.weapons):
        weapons.append(UNARMED)
    effects = effects_of(play.state, sheet)
    if effects.perk("intangible"):
        return [weapon for weapon in weapons if "magic" in wielded(effects, sheet, weapon).traits]
    return weapons


class FreeAttack(Question, tag="free_attack"):
    character: Id
    target: Id
    gang: tuple[Id, ...]
    perk: Perk | None = None
    """What gives it, so many times a round; None for leaving a melee."""
    distance: float | None = None
    """As the request had it, where there is no map."""

    def prompt(self, play: Play) -> Prompt:
        sheet = sheet_of(play, self.character)
        if not is_ready(play, sheet, self.perk) or not self._is_exposed(play):
            return Prompt(self.character, options("decline"))
        weapons = (one for one in melee_weapons(play, sheet) if self._reaches(play, reach_of(play.state, sheet, one)))
        offered = (*(Option(id=f"attack:{one.id}", label=one.label) for one in weapons), Option(id="decline"))
        ordered = {"ask": None, "always": offered[0].id, "never": "decline"}[orders_of(play, sheet.id).free_attack]
        return Prompt(self.character, offered, ordered, about=self.target)

    def answered(self, play: Play, choice: Choice) -> Steps:
        if choice.option == "decline":
            return ()
        sheet, weapon = sheet_of(play, self.character), choice.option.removeprefix("attack:")
        target = SavageTarget(character=self.target)
        listed = target.but(adjacent_foes=self.gang) if self.gang else target
        try:
            with play.as_seat(REFEREE), play.all_or_nothing():
                if self.perk:
                    count_use(play, sheet.id, self.perk, effects_of(play.state, sheet).labelled_perk(self.perk)[0])
                attack = declare_attack(play, sheet, weapon, [listed], SavageOptions(use="melee"), free=True)
        except Overrun:
            raise
        except Illegal:
            # It is lost, rather than have the action that provoked it refused.
            return ()
        # The summary of an action is that of its own attack, and not of one that it provokes.
        return roll_attack(play, attack.but(reported=self.perk is None))

    def holds(self) -> Iterable[str]:
        return (self.character, self.target)

    def _reaches(self, play: Play, reach: int) -> bool:
        if (board := board_of(play.state, self.character)) and self.target in board:
            return board.reaches(self.character, self.target, reach)
        return self.distance is None or self.distance <= 1 + reach

    def _is_exposed(self, play: Play) -> bool:
        """In a chase, a Bump from an earlier free attack may have carried the target off."""
        target = sheet_of(play, self.target)
        if target.is_down or play.is_held(target.id) or effects_of(play.state, target).perk("out_of_reach"):
            return False
        ours, theirs = place_of(play.state, self.character), place_of(play.state, self.target)
        if ours and theirs and (ours.group.position, ours.group.escaped) != (theirs.group.position, False):
            return False
        ride = vehicle_under(play.state, self.target)
        return not (ride and ride.enclosed) and not (theirs and theirs.group.escaped)
