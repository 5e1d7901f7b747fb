"""One trait roll: aces, the Wild Die and critical failure (S1 to S4)."""

from tapete_engine.base.frozen import Frozen, Id
from tapete_engine.dice.chance import Chance
from tapete_engine.dice.traced import Die, Modifiers, Role, dropped, sum_of
from tapete_engine.model.conditions import Condition
from tapete_engine.savage.events.rolls import Outcome, Purpose

TARGET_NUMBER = 4
WILD_ROLES: dict[Role, Role] = {
    "trait": "wild",
    "opposed": "opposed_wild",
    "soak": "soak_wild",
    "vigor": "vigor_wild",
    "recover": "recover_wild",
    "resist": "resist_wild",
    "control": "control_wild",
}


def raises(total: int, target: int) -> int:
    """One for each full 4 above the target (S1)."""
    return max(0, (total - target) // 4)


def outcome_of(total: int, target: int) -> Outcome:
    return "failure" if total < target else "raise" if raises(total, target) else "success"


class RollSpec(Frozen):
    """All that is known of a trait roll before the dice fall."""

    character: Id | None = None
    trait: str | None = None
    purpose: Purpose = "roll"
    role: Role = "trait"
    sides: int
    count: int = 1
    wild_die: bool
    important: bool = False
    modifiers: Modifiers = ()
    target_number: int = TARGET_NUMBER
    target: Id | None = None
    opens_contest: bool = False
    spends: tuple[Condition, ...] = ()
    """Conditions, such as Support, that this roll uses up."""
    wild_sides: int = 6
    free_reroll: str | None = None
    """What gives one (G2)."""
    futile: bool = False
    """It fails whatever the dice show."""
    fails_critically: bool = False
    """Any failure is a critical one (P10)."""
    perks: tuple[str, ...] = ()
    """Those that the roller has because of what is true of this roll."""


class TraitRoll(Frozen):
    dice: tuple[Die, ...]
    wild: Die | None
    confirm: Die | None
    bonus: Modifiers
    """What a reroll adds."""
    modifier: int
    target_number: int
    critical_failure: bool
    futile: bool = False

    @property
    def replaced(self) -> int | None:
        """The Wild Die replaces the lowest die, if it is higher (S3)."""
        totals = [die.total for die in self.dice]
        return totals.index(lowest) if self.wild and self.wild.total > (lowest := min(totals)) else None

    @property
    def naturals(self) -> tuple[int, ...]:
        """Each result before modifiers, in rolled order."""
        totals = [die.total for die in self.dice]
        if self.wild and (replaced := self.replaced) is not None:
            totals[replaced] = self.wild.total
        return tuple(totals)

    @property
    def totals(self) -> tuple[int, ...]:
        return (self.total,) if len(self.dice) == 1 else tuple([one + self.modifier for one in self.naturals])

    @property
    def best_natural(self) -> int:
        best = self.wild.total if self.wild else 0
        for die in self.dice:
            best = max(best, die.total)
        return best

    @property
    def total(self) -> int:
        return self.best_natural + self.modifier

    @property
    def succeeded(self) -> bool:
        return not (self.critical_failure or self.futile) and self.total >= self.target_number

    @property
    def raises(self) -> int:
        return 0 if self.critical_failure or self.futile else raises(self.total, self.target_number)

    @property
    def outcome(self) -> Outcome:
        if self.critical_failure:
            return "critical_failure"
        return "failure" if self.futile else outcome_of(self.total, self.target_number)

    @property
    def degree(self) -> int:
        """0 for a failure, 1 for a success, 2 for any raise."""
        return self.succeeded + bool(self.raises)

    @property
    def worth(self) -> tuple[bool, int, int]:
        """Orders rolls from worst to best (S10): by successes, then by their sum."""
        totals = self.totals
        return (not self.critical_failure, sum(total >= self.target_number for total in totals), sum(totals))

    def traced(self) -> tuple[Die, ...]:
        replaced = self.replaced
        dice = [dropped(die) if index == replaced else die for index, die in enumerate(self.dice)]
        if self.wild:
            dice.append(dropped(self.wild) if replaced is None else self.wild)
        return (*dice, dropped(self.confirm)) if self.confirm else tuple(dice)


def throw(chance: Chance, spec: RollSpec, bonus: Modifiers = ()) -> TraitRoll:
    dice = tuple([chance.roll(spec.role, spec.sides, aces=True) for _ in range(spec.count)])
    wild = chance.roll(WILD_ROLES[spec.role], spec.wild_sides, aces=True) if spec.wild_die else None
    every = (*dice, wild) if wild else dice
    mostly_ones = 2 * [die.faces[0] for die in every].count(1) > len(every)
    confirm = chance.roll("confirm", 6) if mostly_ones and spec.important and not wild else None
    decider = wild or confirm
    roll = TraitRoll(
        dice=dice,
        wild=wild,
        confirm=confirm,
        bonus=bonus,
        modifier=sum_of(spec.modifiers) + sum_of(bonus),
        target_number=spec.target_number,
        critical_failure=mostly_ones and decider is not None and decider.faces[0] == 1,
        futile=spec.futile,
    )
    return roll.but(critical_failure=True) if spec.fails_critically and not roll.succeeded else roll
