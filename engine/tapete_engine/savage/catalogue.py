"""Every savage action and result, gathered for the API."""

from tapete_engine.savage.acts.bennies import Bond, GiveBenny, Nominate, SpendBenny
from tapete_engine.savage.acts.contests import Escape, Grapple, Release
from tapete_engine.savage.acts.creatures import Engulf, Surface
from tapete_engine.savage.acts.engaging import EnterMelee
from tapete_engine.savage.acts.healing import Heal, Stabilize
from tapete_engine.savage.acts.knacks import Drink, EaseCraving, Rig, Study
from tapete_engine.savage.acts.movement import DropProne, LeaveMelee, Run
from tapete_engine.savage.acts.poisons import ApplyPoison, TreatPoison
from tapete_engine.savage.acts.powers import DropPower, LearnPower, Maintain, Rouse, SoulDrain
from tapete_engine.savage.acts.rage import CalmDown
from tapete_engine.savage.acts.support import Inspire, Lead, OfferCard, Support
from tapete_engine.savage.acts.tasks import AttemptTask, SetDramaticTask
from tapete_engine.savage.acts.tests import Test
from tapete_engine.savage.acts.turn import ActNow, Aim, Declare, Defend, Hold
from tapete_engine.savage.acts.vehicles import Board, TakeWheel
from tapete_engine.savage.campaign.advances import Advance, GrantAdvances
from tapete_engine.savage.campaign.ranks import SetMilitaryRank
from tapete_engine.savage.campaign.rulings import (
    ApplyFatigue,
    AwardBennies,
    ChaseToFight,
    NextRound,
    SetCrew,
    SetGroup,
    StartChapter,
)
from tapete_engine.savage.fear.sightings import CallFear
from tapete_engine.savage.results import CastResult, ManeuverResult, OpposedResult, SavageAttackResult, TraitResult

# fmt: off
SavageAction = (
    Declare | Run | DropProne | LeaveMelee | EnterMelee | Defend | Aim | Hold | ActNow | CalmDown
    | Support | Inspire | Lead | OfferCard | Test | Grapple | Escape | Release | SpendBenny | Nominate | Board
    | TakeWheel | Engulf | Surface | TreatPoison | AttemptTask
    | Maintain | DropPower | SoulDrain | LearnPower | Rouse
    | Stabilize | Heal | Advance | GiveBenny | Bond | Study | Rig | Drink | EaseCraving
)
SavageRuling = (
    AwardBennies | StartChapter | ApplyFatigue | GrantAdvances | SetMilitaryRank | NextRound | ChaseToFight
    | ApplyPoison | SetGroup | SetCrew | CallFear | SetDramaticTask
)
# fmt: on
SavageResult = TraitResult | OpposedResult | SavageAttackResult | CastResult | ManeuverResult
