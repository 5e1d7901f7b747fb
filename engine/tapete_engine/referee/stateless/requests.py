"""The stateless requests. Each mirrors a table command, with sheets where that has ids."""

from typing import Annotated, ClassVar, Self

from pydantic import Field, Tag, model_validator

from tapete_engine.base.frozen import MAX_TARGETS, Frozen, Id
from tapete_engine.base.phrase import Phrase
from tapete_engine.dice.cards import Card
from tapete_engine.model.either import Orders, Rules, Sheet
from tapete_engine.model.map import BattleMap
from tapete_engine.model.piece import require_unique
from tapete_engine.model.savage.chase import MAX_GROUPS, MAX_TRACK, GroupState, TrackState
from tapete_engine.model.savage.vehicle import Vehicle
from tapete_engine.referee.attack_request import AttackAim, AttackOptions
from tapete_engine.referee.commands.casting import Cast
from tapete_engine.referee.commands.roll import (
    BY_KIND,
    NotationFields,
    OpposedFields,
    RollNotation,
    RollOpposed,
    RollSpecial,
    RollTrait,
    SpecialFields,
    TraitFields,
)
from tapete_engine.referee.commands.verbs import ApplyDamage, ChaseManeuver, DamageFields, ResolveAttack
from tapete_engine.savage.acts.rolls import RollerFields
from tapete_engine.savage.chase.request import ManeuverFields
from tapete_engine.savage.driving.track import DEFAULT_TRACK
from tapete_engine.savage.powers.request import CastFields, CastOptions, Consent
from tapete_engine.savage.targets import SavageScene
from tapete_engine.special.requests import SpecialScene
from tapete_engine.table.commands import Act, Entered, EnteredDice

Sheets = Annotated[tuple[Sheet, ...], Field(max_length=MAX_TARGETS)]


class StatelessGroup(GroupState):
    """Those who move together, with their sheets (C2)."""

    leader: Sheet
    """Makes the maneuvering rolls, and drives the vehicle."""
    members: Sheets = ()
    """Everyone but the leader."""
    vehicle: Vehicle | None = None
    """What they ride in; null on foot or on a mount."""
    mount: Sheet | None = None
    """The character that the leader rides."""


class StatelessChase(TrackState):
    """A chase, with its sheets. The `chase` of a reply is valid here."""

    track: Annotated[tuple[Card, ...], Field(max_length=MAX_TRACK)] = ()
    """The cards of the track, rearmost first (C1). With none, nine are laid."""
    groups: Annotated[tuple[StatelessGroup, ...], Field(min_length=1, max_length=MAX_GROUPS)]
    """Everybody in the chase, by who moves with whom (C2)."""

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        require_unique((group.id for group in self.groups), "group")
        require_unique((group.vehicle.id for group in self.groups if group.vehicle), "vehicle")
        everyone = (one for group in self.groups for one in (group.leader, *group.members, group.mount) if one)
        require_unique((sheet.id for sheet in everyone), "character")
        last = self.first_position + (len(self.track) or DEFAULT_TRACK) - 1
        for group in self.groups:
            if not self.first_position <= group.position <= last:
                raise ValueError(
                    Phrase(
                        "{group} is at {position}, off a track from {first_position} to {last}",
                        group=group.id,
                        position=group.position,
                        first_position=self.first_position,
                        last=last,
                    )
                )
            if group.mount and group.vehicle:
                raise ValueError(Phrase("{group} has both a mount and a vehicle", group=group.id))
        return self


class _Joker(Frozen):
    joker: bool = False
    """The actor holds a Joker this round (S13)."""


class Stateless(EnteredDice):
    command: ClassVar[type[Act]]

    rules: Rules = Rules()
    """The game's settings, for this call."""


class _Judged(Stateless):
    orders: Orders | None = None
    """Standing orders for the actor, in this call alone."""
    others: Sheets = ()
    """Anyone whom the sheets name, such as their `leaders`, and the other pieces of a `map`."""


class _InChase(_Judged, Entered):
    chase: StatelessChase | None = None
    """Range, maneuvers' modifiers and Bumps follow from it."""


class OnMap(Frozen):
    map: BattleMap | None = None
    """Distance, cover and neighbours follow from it. Every piece needs its sheet, in `others` if nowhere else."""
    vehicles: Annotated[tuple[Vehicle, ...], Field(max_length=MAX_TARGETS)] = ()
    """The sheets of any other vehicles on the `map`."""


class _OwnRoll(Frozen):
    character: Sheet | None = None
    """Who rolls. Every modifier then comes from the sheet."""


class StatelessNotationRoll(NotationFields, _OwnRoll, Stateless):
    """Any dice, as people type them."""

    command: ClassVar = RollNotation


class StatelessTraitRoll(TraitFields, _Joker, _OwnRoll, _Judged):
    """A savage trait roll."""

    command: ClassVar = RollTrait


class StatelessRoller(RollerFields):
    """One side of an opposed roll: a bare die, or a character's trait."""

    character: Sheet | None = None
    """Who rolls. Every modifier then comes from the sheet."""


class StatelessOpposedRoll(OpposedFields, _Joker, _Judged):
    """A savage opposed roll (S6)."""

    command: ClassVar = RollOpposed
    actor: StatelessRoller
    """Rolls first, and must beat the opponent's total."""
    opponent: StatelessRoller
    """Wins a tie."""


class StatelessSpecialRoll(SpecialFields, _OwnRoll, _Judged):
    """A special check on 2d6 (F1)."""

    command: ClassVar = RollSpecial


StatelessRoll = Annotated[
    Annotated[StatelessNotationRoll, Tag("<notation>")]
    | Annotated[StatelessTraitRoll, Tag("<trait>")]
    | Annotated[StatelessOpposedRoll, Tag("<opposed>")]
    | Annotated[StatelessSpecialRoll, Tag("<special>")],
    BY_KIND,
]


class _VehicleTarget(Frozen):
    vehicle: Vehicle | None = None
    """In place of a character."""
    driver: Sheet | None = None
    """Who rolls to keep control of the `vehicle` (C19)."""
    occupants: Sheets = ()
    """Everyone else aboard the `vehicle`, whom a critical hit or a wreck can hurt (C21, C22)."""
    strikes: Sheets = ()
    """Whom the vehicle runs into if this wrecks it (C22)."""


class StatelessTarget(SpecialScene, SavageScene, _VehicleTarget):
    """A character or a vehicle, and how it stands towards the attacker."""

    character: Sheet | None = None
    """Who is attacked. Give this or a `vehicle`."""
    adjacent_foes: Sheets = ()
    """The attacker's other allies next to the target. They gang up, and are bystanders to a shot."""
    adjacent_allies: Sheets = ()
    """The target's allies next to it. They cancel gang up, and Extras among them are its fanatics."""


class StatelessAttackOptions(AttackOptions, _Joker):
    """Each game takes its own options, and both take modifiers."""


class StatelessAttack(AttackAim, OnMap, _InChase):
    """An attack, with its damage and all that follows."""

    command: ClassVar = ResolveAttack
    attacker: Sheet
    """The sheet's `system` picks the game."""
    aboard: Vehicle | None = None
    """Outside a chase, the vehicle that the attacker is in, whose weapons they can fire."""
    weapon: Id | None = None
    """It can be left out when there is only one. Everybody also has `unarmed`."""
    targets: Annotated[tuple[StatelessTarget, ...], Field(min_length=1, max_length=MAX_TARGETS)] = ()
    """The kill order, or everyone under an area attack. On a map, by default the nearest foe that can be attacked."""
    options: StatelessAttackOptions = StatelessAttackOptions()
    """How the attack is made. An option of the other game is refused."""
    bystanders: Sheets = ()
    """Who may be struck by a stray shot (S34)."""


class StatelessCastTarget(Consent, SavageScene, _VehicleTarget):
    """A character, or for a power that does damage a vehicle, and how it stands towards the caster."""

    character: Sheet | None = None
    """On whom it is cast. Give this or a `vehicle`."""
    adjacent_allies: Sheets = ()
    """The target's allies next to it. Extras among them are its fanatics against a Bolt."""


class StatelessCastOptions(CastOptions, _Joker):
    """The circumstances of the casting roll."""


class StatelessCast(CastFields, OnMap, _InChase):
    """A power, with its cost, its damage and all that follows."""

    command: ClassVar = Cast
    caster: Sheet
    """Backlash ends their running powers, so send those who bear them in `others`."""
    targets: Annotated[tuple[StatelessCastTarget, ...], Field(max_length=MAX_TARGETS)] = ()
    """Those whom it is cast on, or everyone under its area. A power that helps is by default for the caster."""
    options: StatelessCastOptions = StatelessCastOptions()
    """The circumstances of the roll."""


class StatelessDamage(DamageFields, _VehicleTarget, _InChase):
    """Damage from a fall, a trap or a front end's own roll."""

    command: ClassVar = ApplyDamage
    target: Sheet | None = None
    """The character who takes it. Give this or a `vehicle`."""


class StatelessManeuver(ManeuverFields, _Joker, _Judged, Entered):
    """One group's maneuver, made by its leader."""

    command: ClassVar = ChaseManeuver
    chase: StatelessChase
    """As it stands before the maneuver."""
