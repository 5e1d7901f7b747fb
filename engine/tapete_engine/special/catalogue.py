"""Every special action and result, gathered for the API."""

from tapete_engine.special.acts.rulings import AwardXp, CallInitiative, NameCost, RestoreHp, TurnToAsh
from tapete_engine.special.acts.turn import OtherAction, PutOut
from tapete_engine.special.results import SpecialAttackResult, SpecialRollResult
from tapete_engine.special.tasks import SetTask, WorkOn

SpecialAction = OtherAction | PutOut | WorkOn
SpecialRuling = CallInitiative | NameCost | SetTask | AwardXp | RestoreHp | TurnToAsh
SpecialResult = SpecialRollResult | SpecialAttackResult
