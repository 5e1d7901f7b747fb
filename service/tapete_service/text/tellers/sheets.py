"""Bennies, wounds and growth on a savage sheet."""

from tapete_engine.dice.traced import sum_of
from tapete_engine.savage.events.rolls import DiceTableRolled, TraitRolled
from tapete_engine.savage.events.sheets import (
    AdvancesGranted,
    AdvanceTaken,
    BenniesChanged,
    ChapterStarted,
    DamageTaken,
    FatigueChanged,
    GmBenniesChanged,
    InjuryAdded,
    InjuryEnded,
    LeaderDistanceSet,
    MilitaryRankSet,
    PowerPointsChanged,
    RestCounted,
    Soaked,
    WoundsChanged,
)
from tapete_engine.table.event import Event
from tapete_engine.table.events.pieces import ConditionSet
from tapete_service.text.style import Safe
from tapete_service.text.telling import silent, tells
from tapete_service.text.words import NOTHING, Words

silent(RestCounted)


def _bennies(w: Words, who: str, it: BenniesChanged | GmBenniesChanged) -> str:
    key = "benny." + ({"award": "taken", "gift": "given"}.get(it.reason, it.reason) if it.change < 0 else it.reason)
    change = w.count("some_bennies", abs(it.change))
    return w.say(key, who=who, change=change, left=it.bennies, total=w.count("bennies", it.bennies))


@tells(BenniesChanged)
def _own_bennies(w: Words, it: BenniesChanged) -> str:
    return _bennies(w, w.name(it.character), it)


@tells(GmBenniesChanged)
def _gm_bennies(w: Words, it: GmBenniesChanged) -> str | None:
    return None if it.reason == "refill" else _bennies(w, w.say("the_gm"), it)


@tells(ChapterStarted)
def _chapter(w: Words, it: ChapterStarted) -> str:
    return w.say("sheet.chapter", chapter=it.chapter)


@tells(DamageTaken)
def _damage(w: Words, it: DamageTaken) -> str:
    defence = "damage.against_vehicle" if w.reader.vehicle(it.target) else "damage.against"
    against = NOTHING if it.toughness is None else w.say(defence, toughness=it.toughness)
    # Only the dead and the wrecked shrug off damage that is above their Toughness.
    felt = 0 if it.limited_by else it.damage + sum_of(it.modifiers)
    past_harm = it.effect == "none" and it.toughness is not None and felt > it.toughness
    effect = w.say("damage.past_harm" if past_harm else f"damage.{it.effect}", wounds=w.count("wounds", it.wounds))
    if it.limited_by:
        ability = w.term("modifier", it.limited_by)
        effect = Safe(effect + w.aside(w.say("damage.one_wound", ability=ability) if it.wounds else ability))
    against = Safe(w.aside(w.modifiers(it.modifiers)) + against)
    return w.say("damage.taken", who=w.name(it.target), damage=w.number(it.damage), against=against, effect=effect)


@tells(Soaked)
def _soaked(w: Words, it: Soaked) -> str:
    key = "soak.none" if not it.soaked else "soak.some" if it.wounds_left else "soak.all"
    return w.say(key, who=w.name(it.character), wounds=w.count("wounds", it.soaked))


@tells(WoundsChanged)
def _wounds(w: Words, it: WoundsChanged) -> str | None:
    worth_adding = it.wounds is not None and (it.change < 0 or it.wounds > it.change)
    total = w.aside(w.say("sheet.wounds_now", wounds=it.wounds) if worth_adding else None)
    if it.change > 0 and it.wounds and any(_is_fall(event, it.character) for event in w.later(2)):
        total = w.aside(w.say("sheet.past_the_limit", wounds=it.wounds))
    key = "sheet.wounded" if it.change > 0 else "sheet.healed"
    wounds = w.count("wounds", abs(it.change))
    return w.say(key, who=w.name(it.character), wounds=wounds, total=total) if it.change else None


def _is_fall(event: Event, character: str) -> bool:
    if isinstance(event, TraitRolled):
        return (event.character, event.purpose) == (character, "incapacitation")
    return isinstance(event, ConditionSet) and (event.character, event.condition.name) == (character, "incapacitated")


@tells(FatigueChanged)
def _fatigue(w: Words, it: FatigueChanged) -> str:
    who = w.name(it.character)
    return w.count("sheet.fatigue", it.fatigue, who=who) if it.fatigue else w.say("sheet.no_fatigue", who=who)


@tells(InjuryAdded)
def _injured(w: Words, it: InjuryAdded) -> str:
    injury = it.injury
    lasts = "a_day" if injury.until is not None else "for_good" if injury.ends_at_wounds is None else "until_healed"
    gritty = any(isinstance(event, WoundsChanged) for event in w.earlier(2)[:1])
    if lasts == "until_healed" and (gritty or injury.ends_at_wounds):
        lasts = "until_its_wound_heals"
    just_rolled = w.place > 0 and isinstance(w.events[w.place - 1], DiceTableRolled)
    return w.say(
        "sheet.injury_lasts" if just_rolled else "sheet.injured",
        who=w.name(it.character),
        injury=w.term("injury", injury.name),
        lasts=w.say(f"lasts.{lasts}"),
    )


@tells(InjuryEnded)
def _injury_ended(w: Words, it: InjuryEnded) -> str:
    return w.say("sheet.injury_ended", who=w.name(it.character), injury=w.term("injury", it.injury.name))


@tells(PowerPointsChanged)
def _power(w: Words, it: PowerPointsChanged) -> str | None:
    who = w.name(it.character)
    if it.reason == "benny":
        return w.count("sheet.power_points", it.power_points, who=who)
    verb = "regains" if it.change > 0 else "loses" if it.reason == "drain" else "spends"
    points = w.count("points_due", abs(it.change))
    return w.say(f"power_points.{verb}", who=who, points=points, left=it.power_points) if it.change else None


@tells(AdvanceTaken)
def _advance(w: Words, it: AdvanceTaken) -> str:
    traits = (w.sentences(w.trait(it.character, trait), die) for trait, die in it.raised_traits.items())
    gains = w.listed([w.term("edge", it.edge), *traits] if it.edge else traits)
    if it.hindrance:
        gains = w.say("sheet.bought_off", hindrance=w.term("edge", it.hindrance))
    return w.say("sheet.advance", who=w.name(it.character), advance=it.advance, gains=gains)


@tells(AdvancesGranted)
def _advances(w: Words, it: AdvancesGranted) -> str:
    return w.count("sheet.advances", it.unspent_advances, who=w.name(it.character))


@tells(MilitaryRankSet)
def _rank(w: Words, it: MilitaryRankSet) -> str:
    if it.military_rank is None:
        return w.say("sheet.no_rank", who=w.name(it.character))
    edges = w.aside(*(w.term("edge", edge) for edge in it.substitute_edges.values()))
    return w.say("sheet.rank", who=w.name(it.character), rank=w.say(f"military_rank.{it.military_rank}"), edges=edges)


@tells(LeaderDistanceSet)
def _leader(w: Words, it: LeaderDistanceSet) -> str:
    who, leader = w.name(it.character), w.name(it.leader)
    if it.distance is None:
        return w.say("sheet.no_leader", who=who, leader=leader)
    return w.say("sheet.leader", who=who, leader=leader, squares=w.count("squares", it.distance))
