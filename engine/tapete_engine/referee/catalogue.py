"""The unions that the API takes and gives: actions, rulings and results."""

from typing import Annotated

from pydantic import Field

from tapete_engine.referee.commands.actions import Drop, EndTurn, Equip, PutAway, Reload, RunUpkeep, Stand
from tapete_engine.referee.commands.gear import AwardMoney, Give, PickUp, SpendMoney, UseItem
from tapete_engine.referee.commands.moving import Move
from tapete_engine.referee.commands.roll_calls import CallRoll, CloseRollCall, HurryRollCall
from tapete_engine.referee.commands.rulings import (
    AdvanceClock,
    CloseNote,
    EndCondition,
    SetCondition,
    SetCounter,
    SetModifier,
)
from tapete_engine.referee.mob_result import MobResult
from tapete_engine.savage.catalogue import SavageAction, SavageResult, SavageRuling
from tapete_engine.special.catalogue import SpecialAction, SpecialResult, SpecialRuling
from tapete_engine.table.own_tables import DiceTableResult, RemoveDiceTable, SetDiceTable
from tapete_engine.table.results import DamageResult, NotationResult
from tapete_engine.table.tasks import EndTask

_SharedAction = EndTurn | Move | Equip | PutAway | Drop | Reload | Stand | RunUpkeep | Give | PickUp | UseItem
CharacterAction = Annotated[_SharedAction | SpendMoney | SavageAction | SpecialAction, Field(discriminator="action")]
_SharedRuling = AdvanceClock | SetCounter | CloseNote | SetCondition | EndCondition | SetModifier
_SceneRuling = SetDiceTable | RemoveDiceTable | CallRoll | HurryRollCall | CloseRollCall | EndTask
Ruling = Annotated[
    _SharedRuling | _SceneRuling | AwardMoney | SavageRuling | SpecialRuling, Field(discriminator="action")
]
AnyResult = Annotated[
    NotationResult | DamageResult | MobResult | DiceTableResult | SavageResult | SpecialResult,
    Field(discriminator="kind"),
]
