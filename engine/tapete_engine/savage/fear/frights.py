"""The Fear table (T4)."""

from tapete_engine.base.frozen import Id
from tapete_engine.dice.traced import labelled, sum_of
from tapete_engine.model.savage.catalogue import WHOLE
from tapete_engine.model.savage.catalogue.rows import Detail
from tapete_engine.savage.bennies import orders_of
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.effects.weighing import Pairs
from tapete_engine.savage.events.fear import FearTableRolled, Fright
from tapete_engine.savage.events.sheets import RestCounted
from tapete_engine.savage.fear.flight import panic
from tapete_engine.savage.harm.resisting import roll_end
from tapete_engine.savage.lookup import encounter_of, sheet_of
from tapete_engine.savage.rolls.dice import TraitRoll
from tapete_engine.savage.rolls.modifiers import trait_spec
from tapete_engine.savage.rolls.reroll import AfterRoll, ordered_reroll, roll_trait
from tapete_engine.table.actions import Steps
from tapete_engine.table.conditions import add_condition
from tapete_engine.table.events.pieces import CharacterSet
from tapete_engine.table.play import Play

# By each row's highest total. Past the last is a heart attack.
_TABLE: dict[int, Fright] = {
    3: "adrenaline",
    6: "distracted",
    9: "vulnerable",
    12: "shaken",
    13: "marked",
    15: "frightened",
    17: "panicked",
    19: "minor_phobia",
    21: "major_phobia",
}
_HEART_ATTACK = labelled([("heart_attack", -2)])
_MOST_EDGES, _LONGEST_SUBJECT = 100, 150


def roll_fear_table(play: Play, character: str, pairs: Pairs, source: str | None, feared: str | None) -> Steps:
    """`feared` is what a phobia would be of."""
    effects = effects_of(play.state, sheet_of(play, character))
    die, modifiers = play.chance.roll("fear", 20), labelled([*pairs, *effects.added(("fear_table",))])
    total = die.total + sum_of(modifiers)
    result: Fright = next((row for end, row in _TABLE.items() if total <= end), "heart_attack")
    if result == "frightened" and effects.perk("worst_of_cards"):
        result = "panicked"
    play.emit(
        FearTableRolled(
            character=character, source=source, dice=(die,), modifiers=modifiers, total=total, result=result
        )
    )
    return _suffer(play, character, result, source, feared)


def _suffer(play: Play, who: str, result: Fright, source: str | None, feared: str | None) -> Steps:
    match result:
        case "adrenaline" if encounter_of(play.state, who):
            add_condition(play, who, "keyed_up", ends="start_of_next_turn")
        case "adrenaline":
            add_condition(play, who, "adrenaline_surge", ends="end_of_next_turn")
        case "distracted" | "vulnerable":
            add_condition(play, who, result, ends="end_of_next_turn")
        case "shaken":
            add_condition(play, who, "shaken")
        case "marked":
            add_condition(play, who, "stunned")
            add_condition(play, who, "marked_by_fear")
            play.note("marked_by_fear", who)
        case "frightened":
            add_condition(play, who, "badly_frightened", ends="end_of_encounter")
        case "panicked":
            panic(play, who, source)
        case "minor_phobia" | "major_phobia":
            _give_phobia(play, who, feared, major=result == "major_phobia")
        case "heart_attack":
            spec = trait_spec(play, sheet_of(play, who), "vigor", "heart_attack", _HEART_ATTACK, role="vigor")
            return roll_trait(play, spec, _HeartTested(character=who))
    return ()


def _give_phobia(play: Play, who: str, feared: str | None, *, major: bool) -> None:
    """A major one replaces a minor one of the same thing, and nothing is gained twice."""
    sheet, level = sheet_of(play, who), "Major" if major else "Minor"
    detail = Detail(f"{level}, {feared[:_LONGEST_SUBJECT]}" if feared else level)
    phobias = {one: it.detail for one in sheet.edges if (it := WHOLE.read(one)) and it.edge.name == "Phobia"}
    same = {written: one for written, one in phobias.items() if one.subject == detail.subject}
    if same and (not major or any(one.major for one in same.values())):
        return
    edges = (*(one for one in sheet.edges if one not in same), f"Phobia ({detail.text})")
    if len(edges) <= _MOST_EDGES:
        play.emit(CharacterSet(character=who, sheet=sheet.but(edges=edges), reason="edited", changed_fields=("edges",)))
    if not feared or len(edges) > _MOST_EDGES:
        play.note("phobia", who)


class _HeartTested(AfterRoll, tag="roll.heart_attack"):
    character: Id

    def worth_rerolling(self, roll: TraitRoll) -> bool:
        return not roll.succeeded

    def ordered(self, play: Play, character: str, roll: TraitRoll, rerolls: int) -> str | None:
        return ordered_reroll(orders_of(play, character).survival, failed=not roll.succeeded, may_spend=True)

    def kills(self, roll: TraitRoll) -> bool:
        return not roll.succeeded

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        who = self.character
        add_condition(play, who, "stunned" if roll.succeeded else "incapacitated")
        if not roll.succeeded:
            # Whoever is saved can be brought round within the hour, as after a blow (S48).
            play.emit(RestCounted(character=who, rested_since=play.state.clock))
            add_condition(play, who, "failing_heart", until=roll_end(play, who, "failing_heart", "rounds"))
        return ()
