"""A check once its choices are made: its XP, its cost, and what the GM is left to tell (F2 to F4)."""

from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple

from tapete_engine.base.frozen import Frozen, Id
from tapete_engine.base.stored import DUMP_WITH_TAG, LOAD_BY_TAG, Stored
from tapete_engine.model.special.gear import SpecialWeapon
from tapete_engine.model.special.orders import HitLocation, OverheatCost
from tapete_engine.model.special.settings import Cost
from tapete_engine.model.special.sheet import MAX_XP
from tapete_engine.special.checks.spec import CheckSpec
from tapete_engine.special.events.rolls import CheckOutcome, CheckSettled, CriticalBonus
from tapete_engine.special.events.sheets import XpChanged
from tapete_engine.special.gear import change_gear, spend_ammo
from tapete_engine.special.harm import hurt
from tapete_engine.special.lookup import sheet_of
from tapete_engine.special.turns.upkeep import imposed
from tapete_engine.table.actions import Step, Steps
from tapete_engine.table.conditions import set_condition
from tapete_engine.table.flow import WhenFree
from tapete_engine.table.play import Play


class Verdict(Frozen):
    total: int | None
    outcome: CheckOutcome
    succeeded: bool | None = None
    rescued: bool = False
    xp: int = 0
    cost: Cost | None = None
    overheat: OverheatCost | None = None
    bonus: CriticalBonus | None = None
    location: HitLocation | None = None

    @property
    def missed(self) -> bool:
        """What the tags call 6 or less."""
        return self.outcome in ("miss", "fumble")

    @property
    def clean(self) -> bool:
        """What the tags call 10+."""
        return self.outcome in ("success", "critical")


class Stakes(NamedTuple):
    """What an attack adds to the choices of its check."""

    weapon: SpecialWeapon | None = None
    targets: tuple[str, ...] = ()
    location: HitLocation | None = None

    def tagged(self, tag: str) -> bool:
        return self.weapon is not None and self.weapon.tag(tag) is not None

    @property
    def spends_ammo(self) -> bool:
        return self.weapon is not None and self.weapon.ammo is not None and self.tagged("scarce")


class Attempt(Stored):
    """What a check is for."""

    spec: CheckSpec

    @property
    def stakes(self) -> Stakes:
        return Stakes()

    @property
    def involved(self) -> tuple[str, ...]:
        return (self.spec.character, *self.stakes.targets) if self.spec.character else ()

    def report(self, play: Play, verdict: Verdict) -> None:
        raise NotImplementedError

    def after(self, play: Play, verdict: Verdict) -> Steps:
        raise NotImplementedError


StoredAttempt = Annotated[Attempt, LOAD_BY_TAG, DUMP_WITH_TAG]


def gain_xp(play: Play, character: str, amount: int, reason: Literal["miss", "award"]) -> int:
    """Returns the gain, with Rested's bonus (F16)."""
    sheet = sheet_of(play, character)
    gained = amount + (play.rules.rested_xp_bonus if sheet.has("rested") else 0)
    play.emit(XpChanged(character=character, change=gained, xp=min(sheet.xp + gained, MAX_XP), reason=reason))
    return gained


def _xp_for_a_miss(play: Play, character: str | None) -> int:
    if character is None:
        return 1
    return gain_xp(play, character, 1, "miss") if play.state.is_player_character(character) else 0


def _owed_by_gm(verdict: Verdict, stakes: Stakes) -> str | None:
    if verdict.missed:
        return "fumble" if verdict.outcome == "fumble" else "consequence"
    if verdict.bonus in ("other", "gm_choice"):
        return "bonus"
    paid = verdict.cost or verdict.overheat or stakes.spends_ammo
    if verdict.outcome == "partial" and verdict.succeeded and not paid:
        return "worse_cost" if verdict.rescued else "cost"
    return None


def settle_check(play: Play, attempt: Attempt, verdict: Verdict, text: str = "") -> Steps:
    character, stakes = attempt.spec.character, attempt.stakes
    play.emit(
        CheckSettled(
            character=character,
            targets=stakes.targets,
            total=verdict.total,
            outcome=verdict.outcome,
            succeeded=bool(verdict.succeeded),
            rescued=verdict.rescued,
            cost_name=verdict.cost.name if verdict.cost else None,
            bonus=verdict.bonus,
            text=text,
        )
    )
    if verdict.missed:
        verdict = verdict.but(xp=_xp_for_a_miss(play, character))
    if owed := _owed_by_gm(verdict, stakes):
        play.note(owed, character, text)
    attempt.report(play, verdict)
    steps = attempt.after(play, verdict)
    if character and verdict.cost:
        weapon = stakes.weapon.id if stakes.weapon else None
        return (*steps, _PayCost(character=character, cost=verdict.cost, weapon=weapon))
    return steps


class _PayCost(Step, tag="pay_cost"):
    character: Id
    cost: Cost
    weapon: Id | None

    def run(self, play: Play) -> Steps:
        cost = self.cost
        if self.weapon:
            spend_ammo(play, self.character, self.weapon, cost.ammo)
            if cost.drops_weapon:
                change_gear(play, self.character, self.weapon, "dropped", state="dropped")
        if cost.ally:
            suffered = _PayCost(character=cost.ally, cost=cost.but(ally=None), weapon=None)
            return (WhenFree(character=cost.ally, then=(suffered,)),)
        if cost.condition:
            set_condition(play, self.character, imposed(play.state, cost.condition))
        return hurt(play, self.character, cost.damage, "cost", ignores_dr=True) if cost.damage else ()

    def holds(self) -> Iterable[str]:
        return (self.character,)
