"""The one question that a check puts to its roller: a partial's cost, a skill's rescue, or a critical's bonus."""

from collections.abc import Iterable
from typing import ClassVar, Literal, get_args

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Malformed
from tapete_engine.model.special.orders import HitLocation, OverheatCost
from tapete_engine.model.special.settings import Cost
from tapete_engine.special.checks.allies import bearers, with_bearer
from tapete_engine.special.checks.dice import roll_dice
from tapete_engine.special.checks.judging import GRANTED, bargain_wanted, bargained, taken_by_default
from tapete_engine.special.checks.spec import require_ally
from tapete_engine.special.checks.verdict import Attempt, StoredAttempt, Verdict, settle_check
from tapete_engine.special.events.rolls import CostNamed
from tapete_engine.special.gear import disarm
from tapete_engine.special.lookup import orders_of, sheet_of
from tapete_engine.table.actions import Option, Steps
from tapete_engine.table.conditions import add_condition, end_conditions
from tapete_engine.table.play import Choice, Play
from tapete_engine.table.questions import Prompt, Question, options

_LOCATIONS: tuple[HitLocation, ...] = get_args(HitLocation)
_OVERHEAT_COSTS: tuple[OverheatCost, ...] = get_args(OverheatCost)


def roll_check(play: Play, attempt: Attempt) -> Steps:
    spec, stakes = attempt.spec, attempt.stakes
    verdict = GRANTED if spec.granted else roll_dice(play, spec, stakes.targets).verdict
    if not spec.granted and spec.character and not play.is_unaware(spec.character):
        end_conditions(play, spec.character, "inspired")
    attempt.report(play, verdict)
    if verdict.outcome == "critical":
        return (_Critical(attempt=attempt, verdict=verdict),)
    if verdict.clean:
        if stakes.tagged("precise"):
            return (_Location(attempt=attempt, verdict=verdict),)
        return settle_check(play, attempt, verdict)
    if verdict.succeeded is False:
        return settle_check(play, attempt, verdict)
    bargain = (_Rescue if verdict.missed else _Partial)(attempt=attempt, verdict=verdict)
    if stakes.tagged("unstable") and bargain.wanted(play) is not False:
        return (_Overheat(attempt=attempt, verdict=verdict),)
    return (bargain,)


class _AboutCheck(Question):
    attempt: StoredAttempt
    verdict: Verdict

    def asking(self, offered: tuple[Option, ...], ordered: str | None, **details: int | str) -> Prompt:
        """A roll with no character has nobody to ask, so it takes the default."""
        character, targets = self.attempt.spec.character, self.attempt.stakes.targets
        return Prompt(
            character,
            offered,
            ordered or (None if character else offered[0].id),
            about=targets[0] if len(targets) == 1 else None,
            details=details | ({} if self.verdict.total is None else {"total": self.verdict.total}),
        )

    def ordered_location(self, play: Play) -> HitLocation | None:
        order = orders_of(play, self.attempt.spec.character).hit_location
        return self.attempt.stakes.location or (None if order == "ask" else order)

    def holds(self) -> Iterable[str]:
        return self.attempt.involved


class _Overheat(_AboutCheck, tag="overheat"):
    """The GM's word comes first, so that the wielder is asked once and knows the price (F25)."""

    def prompt(self, play: Play) -> Prompt:
        offered = {"always": ("overheat",), "never": ("stay_cool",), "ask": ("overheat", "stay_cool")}
        return Prompt(None, options(*offered[play.rules.overheating]), about=self.attempt.spec.character)

    def answered(self, play: Play, choice: Choice) -> Steps:
        bargain = _Rescue if self.verdict.missed else _Partial
        return (bargain(attempt=self.attempt, verdict=self.verdict, overheats=choice.option == "overheat"),)


class Bargain(_AboutCheck):
    """Success at a price, or not at all. A tag's own price is the only one."""

    accept: ClassVar[str]
    decline: ClassVar[str]
    overheats: bool = False

    def wanted(self, play: Play) -> bool | None:
        return bargain_wanted(orders_of(play, self.attempt.spec.character), self.attempt.spec, self.verdict)

    def prompt(self, play: Play) -> Prompt:
        ways, wanted, declining = self._ways(play), self.wanted(play), options(self.decline)
        offered = (*ways, *declining) if taken_by_default(self.verdict) else (*declining, *ways)
        prices = ["overheat"] * self.overheats + ["ammo"] * self.attempt.stakes.spends_ammo
        details: dict[str, int | str] = {"price": "_and_".join(prices) or "cost"}
        if self.overheats and (weapon := self.attempt.stakes.weapon):
            details["damage"] = weapon.fixed_damage
        if wanted and self.overheats and len(ways) > 1:
            return self.asking(ways, None, **details)
        return self.asking(offered, {True: ways[0].id, False: self.decline, None: None}[wanted], **details)

    def _ways(self, play: Play) -> tuple[Option, ...]:
        if self.overheats:
            order = orders_of(play, self.attempt.spec.character).overheat_cost
            return options(*_OVERHEAT_COSTS) if order == "ask" else options(order)
        costs = self.costs(play)
        listed = tuple(Option(id=key, label=cost.name, takes=self._takes(play, cost)) for key, cost in costs.items())
        return listed if self.accept in costs else (*options(self.accept), *listed)

    def _takes(self, play: Play, cost: Cost) -> Literal["characters"] | None:
        return "characters" if len(bearers(play, self.attempt.spec.character, cost)) > 1 else None

    def costs(self, play: Play) -> dict[str, Cost]:
        """By option. A cost that the GM named for this character stands alone."""
        if self.overheats or self.attempt.stakes.spends_ammo:
            return {}
        if named := play.state.named_costs.get(self.attempt.spec.character or ""):
            return {self.accept: named}
        menu = enumerate(play.rules.cost_menu, 1)
        return {
            f"cost:{n}": cost for n, cost in menu if cost.worse == self.verdict.missed and self._can_pay(play, cost)
        }

    def _can_pay(self, play: Play, cost: Cost) -> bool:
        character, used = self.attempt.spec.character, self.attempt.stakes.weapon
        if (cost.on_ally or cost.ally) and not bearers(play, character, cost):
            return False
        weapon = sheet_of(play, character).weapon(used.id) if character and used else None
        return cost.ammo <= (weapon.ammo or 0) if weapon else not (cost.ammo or cost.drops_weapon)

    def answered(self, play: Play, choice: Choice) -> Steps:
        costs, verdict = self.costs(play), bargained(self.verdict, taken=choice.option != self.decline)
        if self.accept in costs and self.attempt.spec.character and (verdict.succeeded or not verdict.missed):
            play.emit(CostNamed(character=self.attempt.spec.character, cost=None))
        if verdict.succeeded:
            if cost := costs.get(choice.option):
                cost = with_bearer(play, self.attempt.spec.character, cost, choice.characters)
            verdict = verdict.but(cost=cost, overheat=choice.option if self.overheats else None)
        return settle_check(play, self.attempt, verdict)


class _Partial(Bargain, tag="partial"):
    accept: ClassVar = "succeed"
    decline: ClassVar = "fail"


class _Rescue(Bargain, tag="skill_rescue"):
    accept: ClassVar = "use_skill"
    decline: ClassVar = "keep_miss"


class _Location(_AboutCheck, tag="hit_location"):
    def prompt(self, play: Play) -> Prompt:
        return self.asking(options(*_LOCATIONS), self.ordered_location(play))

    def answered(self, play: Play, choice: Choice) -> Steps:
        return settle_check(play, self.attempt, self.verdict.but(location=choice.option))


class _Critical(_AboutCheck, tag="critical_bonus"):
    """A precise weapon's location rides on the same answer, as in `extra_damage_at_leg`."""

    def prompt(self, play: Play) -> Prompt:
        spec, stakes = self.attempt.spec, self.attempt.stakes
        others = any(one.id != spec.character and not one.hidden for one in play.state.characters.values())
        offered = [Option(id="extra_damage" if stakes.weapon else "gm_choice")]
        if stakes.weapon or others:
            offered.append(Option(id="disarm", takes=None if stakes.weapon else "characters"))
        if spec.ally or others:
            offered.append(Option(id="inspire", takes=None if spec.ally else "characters"))
        offered.append(Option(id="other", takes="text"))
        order = orders_of(play, spec.character).critical_bonus
        ordered = "inspire" if spec.ally else None if order == "ask" else order if stakes.weapon else "gm_choice"
        if stakes.tagged("precise") and not self.ordered_location(play):
            bonus = ordered or "extra_damage"
            aimed = options(*(f"{bonus}_at_{place}" for place in _LOCATIONS if place != "body"))
            return self.asking((*(options(ordered) if ordered else offered), *aimed), None)
        return self.asking(tuple(offered), ordered)

    def answered(self, play: Play, choice: Choice) -> Steps:
        spec, stakes = self.attempt.spec, self.attempt.stakes
        bonus, _, place = choice.option.partition("_at_")
        if len(choice.characters) > 1:
            raise Malformed("invalid_request", Phrase("characters: a critical's bonus is for one character."))
        if bonus == "inspire":
            if not spec.ally:
                require_ally(play, spec.character, choice.characters[0])
            add_condition(play, spec.ally or choice.characters[0], "inspired")
        elif bonus == "disarm" and not stakes.weapon:
            disarm(play, play.find_free(choice.characters[0]).id)
        location = (place or self.ordered_location(play) or "body") if stakes.tagged("precise") else None
        verdict = self.verdict.but(bonus=bonus, location=location)
        return settle_check(play, self.attempt, verdict, choice.text if bonus == "other" else "")
