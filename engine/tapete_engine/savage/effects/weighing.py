"""A character's effects, ready to be asked which of them count for a roll."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Set
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from tapete_engine.base.names import fold
from tapete_engine.dice.traced import Modifiers
from tapete_engine.model.savage.catalogue.rows import Taken
from tapete_engine.model.savage.effects import Does, Effect
from tapete_engine.model.savage.vocabulary import NOT, Bar, Perk, concerns_target
from tapete_engine.model.savage.weapon import SavageWeapon

Pairs = Iterable[tuple[str, int]]
Facts = Set[str]
NO_FACTS: Facts = frozenset()
TARGETED = "targeted"
"""The fact that the roll's target is known. An effect that asks anything about a target waits for it."""
STOOD_IN_FOR: tuple[Does, ...] = ("add", "cancel", "step")
"""The kinds of effect that a modifier replaces, when it is named after their Edge."""
_VALUE = attrgetter("value")


def said(edge: str) -> str:
    """The fact that a request lists this Edge in its `situations`."""
    return f"said:{edge}"


def source_of(condition: str, giver: str | None = None) -> str:
    """The fact that the other party gave the bearer this condition; with `giver`, the very one from that character."""
    return f"source_of:{condition}/{giver}" if giver else f"source_of:{condition}"


def stood_in_for(edge: str) -> str:
    """The fact that a request has a modifier of its own under this Edge's name."""
    return f"stood_in_for:{edge}"


class Borne(NamedTuple):
    """An effect on a character, with where it comes from."""

    source: str
    does: Does
    scopes: frozenset[str]
    value: int
    needs: frozenset[str]
    unless: frozenset[str]
    penalties: frozenset[str]
    group: str | None
    for_followers: bool
    lasting: bool = False
    """A stat block's printed numbers already hold it (G5)."""
    stands_in_for: str | None = None
    """For a sheet's modifier, the Edge whose own bonus it replaces."""

    @property
    def targeted(self) -> bool:
        return TARGETED in self.needs

    @classmethod
    def of(cls, source: str, effect: Effect, giver: str | None = None) -> "Borne":
        facts = [(fact.removeprefix(NOT), fact.startswith(NOT)) for fact in effect.when]
        own = {"said": said(source), "foe_is_source": source_of(source, giver)}
        named = [(own.get(fact, fact), negated) for fact, negated in facts]
        targeted = [TARGETED] if any(concerns_target(fact) for fact, _ in facts) else []
        return cls(
            source=source,
            does=effect.does,
            scopes=frozenset(effect.applies_to),
            value=effect.value,
            needs=frozenset([*(fact for fact, negated in named if not negated), *targeted]),
            unless=frozenset(fact for fact, negated in named if negated),
            penalties=frozenset(effect.penalties),
            group=effect.group,
            for_followers=effect.for_followers,
        )


class Effects:
    """All that one character bears. It is built once for each distinct sheet, and shared."""

    def __init__(
        self,
        borne: Iterable[Borne],
        conditions: Mapping[str, Collection[Bar]],
        taken: tuple[Taken, ...],
        as_foe: frozenset[str],
        always_true: Iterable[str] = (),
        unlent: "Effects | None" = None,
    ) -> None:
        self.conditions = conditions
        """Those on the sheet and those that they imply, each with what it bars."""
        self.taken = taken
        self.edges = tuple(dict.fromkeys(one.edge.name for one in taken if one.edge.applies != "story"))
        """The English names of the Edges in force."""
        self.as_foe = as_foe
        """What is true, for an opponent, of a roll against this character."""
        self.unlent = unlent
        """If a power lends the character Edges, their effects without those."""
        self.for_followers: list[Borne] = []
        self._own_facts = frozenset(f"condition:{fold(name)}" for name in conditions).union(always_true)
        self._by_kind: dict[Does, list[Borne]] = {}
        self._scopes: set[str] = set()
        self._scopes_by_kind: dict[Does, set[str]] = {}
        self._plain_totals: dict[tuple[Does, str, bool], int] = {}
        self._bars = frozenset(bar for bars in conditions.values() for bar in bars)
        self.asks_of_targets = self._has_stand_ins = False
        for one in borne:
            if one.for_followers:
                self.for_followers.append(one)
                continue
            self._by_kind.setdefault(one.does, []).append(one)
            self._scopes |= one.scopes
            self._scopes_by_kind.setdefault(one.does, set()).update(one.scopes)
            self.asks_of_targets |= one.targeted
            self._has_stand_ins |= one.stands_in_for is not None

    @cached_property
    def weapons(self) -> tuple[SavageWeapon, ...]:
        """The natural ones that its abilities give."""
        return tuple(filter(None, (one.edge.weapon(one.detail) for one in self.taken if one.edge.weapon)))

    def barred_by(self, *bars: Bar) -> str | None:
        """The first condition that rules out any of these."""
        if self._bars.isdisjoint(bars):
            return None
        return next(name for name, barred in self.conditions.items() if any(bar in barred for bar in bars))

    def any_that(self, does: Does) -> bool:
        return does in self._by_kind

    def bears_on(self, scope: str) -> bool:
        """Whatever its `when` asks."""
        return scope in self._scopes

    def bears_on_any(self, scopes: Iterable[str]) -> bool:
        return not self._scopes.isdisjoint(scopes)

    @cached_property
    def conditional(self) -> list[Borne]:
        """Those that wait for something to be true."""
        return [one for kind in self._by_kind.values() for one in kind if one.needs]

    @cached_property
    def situations(self) -> dict[str, tuple[str, ...]]:
        """By Edge, the traits and scopes on which saying that it holds changes something."""
        return self.situations_given(true=frozenset(), false=frozenset())

    def situations_given(self, *, true: Facts, false: Facts) -> dict[str, tuple[str, ...]]:
        """The same, for a roll of which some facts are already known."""
        found: dict[str, set[str]] = {}
        for one in self.conditional:
            if said(one.source) in one.needs and one.needs.isdisjoint(false) and one.unless.isdisjoint(true):
                traits = {fact.removeprefix("trait:") for fact in one.needs if fact.startswith("trait:")}
                found.setdefault(one.source, set()).update(traits or (() if one.does == "grant" else one.scopes))
        return {edge: tuple(sorted(scopes or {"traits"})) for edge, scopes in found.items()}

    def granted_for(self, facts: Facts) -> tuple[str, ...]:
        """The perks that a roll has only because of what is true of it."""
        waiting = self._conditional_perks
        granting = self.holding("grant", waiting, facts)
        return tuple(sorted({perk for one in granting for perk in one.scopes & waiting})) if granting else ()

    @cached_property
    def _conditional_perks(self) -> set[str]:
        return {perk for one in self.conditional if one.does == "grant" for perk in one.scopes}

    def may_grant(self, perk: Perk) -> bool:
        return perk in self._scopes

    def holding(self, does: Does, scopes: Collection[str], facts: Facts = NO_FACTS) -> list[Borne]:
        """Those of one kind that bear on any of the scopes, and whose `when` is true."""
        if does not in self._by_kind or self._scopes_by_kind[does].isdisjoint(scopes):
            return []
        if self._own_facts:
            facts = self._own_facts | facts
        return [
            one
            for one in self._by_kind[does]
            if not one.scopes.isdisjoint(scopes) and one.needs <= facts and one.unless.isdisjoint(facts)
        ]

    def counting(self, does: Does, scopes: Collection[str], facts: Facts = NO_FACTS) -> list[Borne]:
        """Those that hold, less those that a stronger one of their group, or a stand-in, puts out."""
        found = self.holding(does, scopes, facts)
        if self._has_stand_ins and does in STOOD_IN_FOR:
            replaced = {one.stands_in_for for one in self.holding("add", scopes, facts)}
            found = [one for one in found if one.stands_in_for or one.source not in replaced]
        return found if len(found) < 2 else _stacked(found)

    def added(self, scopes: Collection[str], facts: Facts = NO_FACTS) -> Pairs:
        found = self.counting("add", scopes, facts)
        return [(one.source, one.value) for one in found] if found else ()

    def added_for_target(self, scopes: Collection[str], facts: Facts) -> Pairs:
        """What a roll gains or loses once its target is known."""
        with_target = self.counting("add", scopes, facts | {TARGETED})
        if not any(one.targeted for one in with_target):
            return ()
        without = self.counting("add", scopes, facts - {TARGETED})
        put_out = [(one.source, -one.value) for one in without if one not in with_target]
        return [*((one.source, one.value) for one in with_target if one not in without), *put_out]

    def total(self, does: Does, scope: str, facts: Facts = NO_FACTS, *, printed: bool = False) -> int:
        """The sum for one number or die. A `printed` one has the lasting effects in it already."""
        if scope not in self._scopes:
            return 0
        if facts:
            return self._summed(does, scope, facts, printed)
        if (known := self._plain_totals.get(key := (does, scope, printed))) is None:
            known = self._plain_totals[key] = self._summed(does, scope, facts, printed)
        return known

    def _summed(self, does: Does, scope: str, facts: Facts, printed: bool) -> int:
        if printed and self.unlent:
            return self.unlent.total(does, scope, facts, printed=True) + self.lent(does, scope, facts)
        return sum([one.value for one in self.counting(does, (scope,), facts) if not (printed and one.lasting)])

    def lent(self, does: Does, scope: str, facts: Facts) -> int:
        """What lent Edges add to a total, beyond what the character's own give."""
        return self.total(does, scope, facts) - self.unlent.total(does, scope, facts) if self.unlent else 0

    def part_of_toughness(self, scope: str) -> int:
        """A total that goes into Toughness, where a modifier to that can stand in for the Edge that gives it."""
        if not self._has_stand_ins:
            return self.total("add", scope)
        return sum(one.value for one in self.counting("add", (scope, "toughness")) if scope in one.scopes)

    def labelled_perk(self, perk: Perk, facts: Facts = NO_FACTS) -> tuple[str, int]:
        """What gives the most of a perk, and how much; 0 without it."""
        if perk not in self._scopes:
            return perk, 0
        best = max(self.holding("grant", (perk,), facts), key=_VALUE, default=None)
        return (best.source, best.value) if best else (perk, 0)

    def perk(self, perk: Perk, facts: Facts = NO_FACTS) -> int:
        return self.labelled_perk(perk, facts)[1] if perk in self._scopes else 0

    def cancelled(self, scopes: Collection[str], facts: Facts, modifiers: Modifiers) -> Pairs:
        """What wins back points of these modifiers' penalties. No point is won back twice.

        One that shares a group with a bonus is an alternative to it, and gives only what it wins beyond that.
        """
        bonuses = {one.group: one.value for one in self.counting("add", scopes, facts) if one.group and one.value > 0}
        left: Counter[str] = Counter()
        for one in modifiers:
            left[one.source] -= min(0, one.value)
        # Those that cancel anything go last, so that they are not wasted on what another could have taken.
        for effect in sorted(self.counting("cancel", scopes, facts), key=lambda one: not one.penalties):
            points = effect.value
            for penalty in left:
                if not effect.penalties or penalty in effect.penalties:
                    taken = min(points, left[penalty])
                    points -= taken
                    left[penalty] -= taken
            yield effect.source, max(0, effect.value - points - bonuses.get(effect.group or "", 0))

    def free_reroll(self, scopes: Collection[str], facts: Facts) -> str | None:
        """What gives one, if anything does (G2)."""
        found = self.holding("reroll", scopes, facts)
        return found[0].source if found else None


def _stacked(found: list[Borne]) -> list[Borne]:
    strongest: dict[tuple[str | int, bool], Borne] = {}
    for place, one in enumerate(found):
        key = (one.group or place, one.value < 0)
        if key not in strongest or abs(one.value) > abs(strongest[key].value):
            strongest[key] = one
    return list(strongest.values())
