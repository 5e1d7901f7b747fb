"""Healing and Relief."""

from tapete_engine.base.names import fold
from tapete_engine.base.phrase import Phrase
from tapete_engine.model.savage.effects import cancel
from tapete_engine.model.savage.powers.rows import HOUR
from tapete_engine.model.savage.sheet import Injury, SavageSheet
from tapete_engine.savage.events.sheets import InjuryEnded
from tapete_engine.savage.harm.poison import cure, poisons_in
from tapete_engine.savage.harm.survival import DAY, MAX_FATIGUE, tire
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.savage.powers.casting import Intent, Touched, checks, works
from tapete_engine.savage.upkeep.recovery import heal_wounds
from tapete_engine.table.actions import Steps
from tapete_engine.table.conditions import add_condition, end_conditions, end_conditions_where
from tapete_engine.table.play import Play

_RELIEVED = ("shaken", "distracted", "vulnerable")
_TRIED = "beyond_healing"


def _treatable(play: Play, sheet: SavageSheet, modifiers: tuple[str, ...]) -> int:
    """The wounds of the last hour. The blow that felled an Extra counts as one."""
    felled = not sheet.wounds and sheet.has("incapacitated") and not sheet.has("exhausted", "banished", "failing_heart")
    times = (sheet.rested_since,) if felled else sheet.wounded_at
    return sum("old_wounds" in modifiers or play.state.clock - time <= HOUR for time in times)


def _permanent_injury(sheet: SavageSheet, name: str) -> Injury | None:
    permanent = (one for one in sheet.injuries if one.ends_at_wounds is None and one.until is None)
    return next((one for one in permanent if not name or fold(one.name) == fold(name)), None)


@checks("heal")
def _has_something_to_heal(play: Play, it: Intent) -> str:
    patient = it.target
    if "injury" not in it.modifiers:
        ailing = _treatable(play, patient, it.modifiers) or "poison" in it.modifiers
        nothing = Phrase("{patient} has no wound of the last hour to treat.", patient=patient.label)
        play.require(ailing and not patient.has("dead"), "not_applicable", nothing)
        return ""
    injury = None if patient.has("dead") else _permanent_injury(patient, it.choice)
    play.require(injury, "not_applicable", Phrase("{who} has no such permanent injury.", who=patient.label))
    name = injury.name if injury else it.choice or "none"
    tried = any((one.name, one.source, one.traits) == (_TRIED, it.caster.id, (name,)) for one in patient.conditions)
    play.require(
        not tried, "not_applicable", Phrase("{who} has had their one try at that injury.", who=it.caster.label)
    )
    add_condition(play, patient.id, _TRIED, source=it.caster.id, traits=(name,))
    return name


@works("heal")
def _heal(play: Play, it: Touched) -> Steps:
    sheet, modifiers = sheet_of(play, it.target), it.casting.modifiers
    if "injury" in modifiers and (injury := _permanent_injury(sheet, it.subject.choice)):
        play.emit(InjuryEnded(character=sheet.id, injury=injury))
        end_conditions_where(play, sheet.id, lambda one: (one.name, one.traits) == (_TRIED, (injury.name,)))
        if levels := MAX_FATIGUE - sheet.fatigue:
            add_condition(play, sheet.id, "convalescent", fatigue=levels, until=play.state.clock + DAY)
            tire(play, sheet.id, levels)
    if "poison" in modifiers:
        end_conditions(play, sheet.id, "diseased")
        for poison in poisons_in(sheet)[:1]:
            cure(play, sheet.id, poison)
    heal_wounds(play, sheet.id, min(it.worked.by_raise(1, 2), _treatable(play, sheet, modifiers)))
    return ()


@works("relieve")
def _relieve(play: Play, it: Touched) -> Steps:
    """With nothing to lift, it numbs."""
    sheet, choice, times = sheet_of(play, it.target), it.subject.choice, it.worked.by_raise(1, 2)
    lifts = (*["stunned"] * ("stunned" in it.casting.modifiers), *_RELIEVED)
    had = sorted((name for name in lifts if sheet.has(name)), key=lambda name: name != choice)
    if choice == "numb" or not had:
        numbing = (cancel("traits", times, "wounds", "fatigue"),)
        it.leave(play, it.casting.power.key, effects=numbing, until=play.state.clock + HOUR)
        return ()
    end_conditions(play, sheet.id, *had[:times])
    if "stunned" in had[:times]:
        add_condition(play, sheet.id, "prone")
    return ()
