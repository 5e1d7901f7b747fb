"""What damage does to a vehicle: control roll, Out of Control, critical hit and wreck (C19 to C22)."""

from collections.abc import Iterable

from tapete_engine.base.frozen import Id
from tapete_engine.model.conditions import Condition
from tapete_engine.model.savage.chase import Group
from tapete_engine.model.savage.vehicle import MAX_CRITICAL_HITS, Crew
from tapete_engine.savage.bennies import spend_benny
from tapete_engine.savage.driving.handling import WOUND_LIMITS, change_vehicle, is_moving, maneuver_spec, top_speed
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.events.chase import VehicleWrecked
from tapete_engine.savage.events.rolls import DiceTableRolled
from tapete_engine.savage.events.sheets import DamageTaken
from tapete_engine.savage.harm.blow import Blow, DamageSpec, effect_on, toughness_against
from tapete_engine.savage.harm.bump import bump_vehicle
from tapete_engine.savage.harm.characters import hurt_character
from tapete_engine.savage.harm.landing import Hit
from tapete_engine.savage.harm.soaking import SoakRoll, soak_prompt
from tapete_engine.savage.lookup import place_of_vehicle, sheet_of
from tapete_engine.savage.results import report_harm
from tapete_engine.savage.rolls.dice import RollSpec, TraitRoll
from tapete_engine.savage.rolls.modifiers import trait_spec
from tapete_engine.savage.rolls.reroll import AfterRoll, roll_trait
from tapete_engine.table.actions import Step, Steps
from tapete_engine.table.conditions import add_condition
from tapete_engine.table.events.rolls import DamageRolled
from tapete_engine.table.flow import together
from tapete_engine.table.play import Choice, Play
from tapete_engine.table.questions import Prompt, Question

HIGH_SPEED = 96
_MAX_CREW_REROLLS = 100


def hurt_vehicle(play: Play, blow: Blow, crew: Crew, damage: int) -> Steps:
    vehicle = play.state.vehicles[blow.target]
    effect, wounds = effect_on(play.state, vehicle, blow, damage)
    needed = toughness_against(play.state, vehicle, blow)
    play.emit(DamageTaken(target=vehicle.id, damage=damage, toughness=needed, effect=effect, wounds=wounds))
    if effect in ("none", "heavy_armor"):
        report_harm(play, blow.slot, wounds=0)
        return ()
    hit = Hit(blow=blow, wounds=wounds, second_shaken=False)
    if wounds and (driver := soaking_driver(play, crew)):
        return (VehicleSoak(character=driver, hit=hit, crew=crew, damage=damage),)
    return _land(play, blow, crew, damage, wounds)


def soaking_driver(play: Play, crew: Crew) -> str | None:
    """Its driver, if they may Soak for it."""
    sheet = sheet_of(play, crew.driver) if crew.driver else None
    able = sheet and not sheet.is_down and effects_of(play.state, sheet).perk("soaks_for_vehicle")
    return crew.driver if able else None


class VehicleSoak(Question, tag="vehicle_soak"):
    character: Id
    hit: Hit
    crew: Crew
    damage: int

    def prompt(self, play: Play) -> Prompt:
        return soak_prompt(play, self.character, self.hit)

    def answered(self, play: Play, choice: Choice) -> Steps:
        if choice.option == "take":
            return _land(play, self.hit.blow, self.crew, self.damage, self.hit.wounds)
        spend_benny(play, self.character, "soak")
        then = _VehicleSoaked(hit=self.hit, crew=self.crew, damage=self.damage)
        return roll_trait(play, self.roll_spec(play), then)

    def roll_spec(self, play: Play) -> RollSpec:
        skill = play.state.vehicles[self.crew.vehicle].skill
        return trait_spec(play, sheet_of(play, self.character), skill, "vehicle_soak", role="soak")

    def holds(self) -> Iterable[str]:
        return self.hit.blow.holds()


class _VehicleSoaked(SoakRoll, tag="roll.vehicle_soak"):
    crew: Crew
    damage: int

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        """The control roll and the Bump follow from the damage, with or without a wound (C19)."""
        soaked = self.settled(play, roll)
        report_harm(play, self.hit.blow.slot, wounds=0, soaked=soaked)
        return _land(play, self.hit.blow, self.crew, self.damage, self.hit.wounds - soaked)

    def holds(self) -> Iterable[str]:
        return self.hit.blow.holds()


def _land(play: Play, blow: Blow, crew: Crew, damage: int, wounds: int) -> Steps:
    vehicle = play.state.vehicles[blow.target]
    report_harm(play, blow.slot, wounds=wounds)
    if (wreck := _wound(play, crew, wounds, collision=blow.collision)) is not None:
        return wreck
    crew_hit = _critical_hit(play, crew, damage=max(0, damage - vehicle.armor)) if wounds else ()
    return (*crew_hit, _ControlRoll(crew=crew), *bump_vehicle(play, blow))


def _wound(play: Play, crew: Crew, wounds: int, *, collision: bool) -> Steps | None:
    """Returns what follows if this wrecks the vehicle, and None if it does not."""
    vehicle = play.state.vehicles[crew.vehicle]
    limit = WOUND_LIMITS[vehicle.scale]
    if vehicle.wounds + wounds <= limit:
        change_vehicle(play, vehicle.id, wounds=vehicle.wounds + wounds)
        return None
    change_vehicle(play, vehicle.id, wounds=limit, wrecked=True)
    play.emit(
        VehicleWrecked(
            vehicle=vehicle.id,
            fate="sinks" if vehicle.skill == "boating" else "crashes" if vehicle.skill == "piloting" else "stops",
            reason="collision" if collision else "attack",
        )
    )
    fast = (top_speed(vehicle) if vehicle.speed is None else vehicle.speed) > HIGH_SPEED
    dice = min(wounds, 100) if collision else 5 if fast else 3
    victims = [(one, dice - vehicle.safety_dice) for one in _living(play, crew)]
    victims += [(one, dice) for one in crew.strikes if one in play.state.characters]
    return together((_Crash(character=one, dice=count),) for one, count in victims if count > 0)


def _living(play: Play, crew: Crew) -> list[str]:
    return [one for one in crew.aboard if not sheet_of(play, one).has("dead")]


class _Crash(Step, tag="crash"):
    """One occupant's own damage roll."""

    character: str
    dice: int

    def run(self, play: Play) -> Steps:
        total, dice = DamageSpec(sides=(6,) * self.dice).throw(play.chance)
        play.emit(DamageRolled(attacker=None, targets=(self.character,), dice=dice, total=total))
        return hurt_character(play, Blow(target=self.character, bumps=False), total)

    def holds(self) -> Iterable[str]:
        return (self.character,)


def _critical_hit(play: Play, crew: Crew, *, damage: int | None = None, collision_wounds: int = 0) -> Steps:
    """A crew result deals the hit's `damage`, or a d6 for each wound of a collision; with neither it is rerolled."""
    for _ in range(_MAX_CREW_REROLLS):
        name, dice = play.rules.critical_hit_table.roll(play.chance, "critical")
        play.emit(DiceTableRolled(dice_table="critical_hit", target=crew.vehicle, dice=dice, result=name))
        if name != "crew" or damage is not None or collision_wounds:
            break
    vehicle = play.state.vehicles[crew.vehicle]
    if len(vehicle.critical_hits) < MAX_CRITICAL_HITS:
        change_vehicle(play, vehicle.id, critical_hits=(*vehicle.critical_hits, name))
    if name == "crew" and (aboard := _living(play, crew)):
        victim = play.chance.pick(aboard)
        if damage is not None:
            return hurt_character(play, Blow(target=victim, bumps=False), damage)
        return (_Crash(character=victim, dice=collision_wounds),) if collision_wounds else ()
    if name == "weapon" and (working := [weapon for weapon in vehicle.weapons if weapon.state != "destroyed"]):
        lost = play.chance.pick(working)
        weapons = tuple(weapon.but(state="destroyed") if weapon is lost else weapon for weapon in vehicle.weapons)
        change_vehicle(play, vehicle.id, weapons=weapons)
    elif name not in ("scratch", "chassis", "guidance", "locomotion", "crew", "weapon"):
        play.note("critical_hit", vehicle.id, name)
    return ()


class _CrewStep(Step):
    crew: Crew

    def holds(self) -> Iterable[str]:
        return (self.crew.vehicle, *self.crew.aboard)


class _ControlRoll(_CrewStep, tag="control_roll"):
    def run(self, play: Play) -> Steps:
        driver = self.crew.driver
        if driver is None or not is_moving(play.state.vehicles[self.crew.vehicle]):
            return ()
        if sheet_of(play, driver).is_down:
            return (OutOfControl(crew=self.crew),)
        place = place_of_vehicle(play.state, self.crew.vehicle)
        alone = Group(id=driver, side=driver, leader=driver, vehicle=self.crew.vehicle)
        group = place.group if place and place.group.leader == driver else alone
        return roll_trait(play, maneuver_spec(play, group, "control", role="control"), _ControlRolled(crew=self.crew))


class _ControlRolled(AfterRoll, tag="roll.control"):
    crew: Crew

    def worth_rerolling(self, roll: TraitRoll) -> bool:
        return not roll.succeeded

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        return () if roll.succeeded else (OutOfControl(crew=self.crew),)

    def holds(self) -> Iterable[str]:
        return (self.crew.vehicle, *self.crew.aboard)


class OutOfControl(_CrewStep, tag="out_of_control"):
    """C20. Nothing here causes another control roll."""

    def run(self, play: Play) -> Steps:
        vehicle = play.state.vehicles[self.crew.vehicle]
        if vehicle.wrecked:
            return ()
        name, dice = play.rules.out_of_control_table.roll(play.chance, "out_of_control")
        wounds = 1
        if name == "major_collision":
            dice = (*dice, play.chance.roll("out_of_control", 4))
            wounds = dice[-1].total
        play.emit(DiceTableRolled(dice_table="out_of_control", target=vehicle.id, dice=dice, result=name))
        if name in ("major_collision", "distracted"):
            self._all_aboard(play, "distracted")
        if name in ("major_collision", "minor_collision"):
            wreck = _wound(play, self.crew, wounds, collision=True)
            return _critical_hit(play, self.crew, collision_wounds=wounds) if wreck is None else wreck
        if name == "glitch":
            return _critical_hit(play, self.crew)
        if name == "vulnerable":
            others = tuple(condition for condition in vehicle.conditions if condition.name != name)
            change_vehicle(play, vehicle.id, conditions=(*others, Condition(name=name, ends="end_of_next_turn")))
            self._all_aboard(play, name)
        elif name != "distracted":
            play.note("out_of_control", vehicle.id, name)
        return ()

    def _all_aboard(self, play: Play, condition: str) -> None:
        for character in _living(play, self.crew):
            add_condition(play, character, condition, ends="end_of_next_turn")
