"""What each condition and injury does to its bearer. Rolls show their modifiers in this order."""

from collections.abc import Sequence

from tapete_engine.model.savage.catalogue.rows import ConditionRule
from tapete_engine.model.savage.effects import Effect, add, grant, step
from tapete_engine.model.savage.traits import SKILLS
from tapete_engine.model.savage.vocabulary import Bar

_ROUND, _HOUR = 6, 3_600
_SENSELESS: tuple[Bar, ...] = ("free_action", "react", "evade", "gang_up", "step_in", "hold_on")
_THOUGHTFUL = [name for name, skill in SKILLS.items() if skill.attribute == "smarts" and name != "notice"]
_RAGE = (
    step("strength", 1),
    add("toughness", 2),
    add("ignored_wounds", 1),
    grant("only_wild_attacks"),
    grant("lashes_out"),
    *(grant("cannot_succeed", when=f"trait:{skill}") for skill in _THOUGHTFUL),
)
RAGES = ("berserk", "weary_rage")

ROWS = (
    ConditionRule("dead", bars=_SENSELESS),
    ConditionRule("incapacitated", bars=_SENSELESS),
    ConditionRule("unconscious", bars=_SENSELESS),
    ConditionRule("stunned", implies=("distracted", "vulnerable", "prone"), bars=_SENSELESS),
    ConditionRule("paralyzing_poison", bars=_SENSELESS),
    ConditionRule("lethal_poison", fatal=True),
    ConditionRule("failing_heart", fatal=True),
    ConditionRule("adrenaline_surge", [add("traits damage", 2, "not:joker")], ends="end_of_next_turn"),
    ConditionRule("badly_frightened", [grant("worst_of_cards", 2)], ends="end_of_encounter"),
    ConditionRule("paralyzed", bars=("recover",), spanish="paralizado"),
    ConditionRule(
        "underground",
        [grant("out_of_reach")],
        bars=("physical_action", "react", "gang_up", "step_in"),
        spanish="bajo tierra",
    ),
    ConditionRule("shaken", bars=("act", "react")),
    ConditionRule("bound", implies=("distracted", "vulnerable"), bars=("physical_action", "move", "evade")),
    ConditionRule("entangled", implies=("distracted",), bars=("move", "evade")),
    ConditionRule("restraining", implies=("vulnerable",)),
    ConditionRule("distracted", [add("traits", -2)], ends="end_of_next_turn"),
    ConditionRule("vulnerable", [grant("open_to_attack", 2)], ends="end_of_next_turn"),
    ConditionRule("prone", [add("fighting parry", -2), grant("counts_as_cover", 4, "ranged not:point_blank")]),
    ConditionRule("defending", [add("parry", 4)], ends="start_of_next_turn"),
    ConditionRule("exposed", [add("parry", -2)], ends="start_of_next_turn"),
    ConditionRule("hobbled", [add("pace", -2)], ends="end_of_next_turn"),
    ConditionRule("provoked", [add("traits", -2, "not:foe_is_source")], spanish="ofuscado", ends="next_joker"),
    ConditionRule("forewarned", [grant("denies_the_drop")], spanish="prevenido", ends="start_of_next_turn"),
    ConditionRule(
        "poised", [grant("denies_the_drop"), grant("starts_on_hold")], spanish="en guardia", ends="start_of_next_turn"
    ),
    ConditionRule("berserk", _RAGE, spanish="furioso", seconds=5 * _ROUND, then="weary_rage"),
    ConditionRule("weary_rage", _RAGE, spanish="furioso y cansado", seconds=5 * _ROUND),
    ConditionRule("bonded", spanish="vinculado"),
    ConditionRule("dabbling", spanish="con nociones"),
    ConditionRule("studied", spanish="estudiando", seconds=_HOUR),
    ConditionRule("out_of_parts", spanish="sin piezas", ends="end_of_encounter"),
    ConditionRule("drinking", spanish="bebiendo", seconds=_ROUND, then="liquid_courage"),
    ConditionRule("liquid_courage", spanish="envalentonado", seconds=_HOUR, then="hungover"),
    ConditionRule("hungover", spanish="con resaca", seconds=4 * _HOUR, fatigue=1),
    ConditionRule("deprived", spanish="con abstinencia", seconds=24 * _HOUR, then="deprived"),
    ConditionRule("dosed", spanish="medicado", seconds=24 * _HOUR),
    ConditionRule("eased", spanish="aliviado", seconds=4 * _HOUR, fatigue=-1),
    ConditionRule("bad_eyes", spanish="sin gafas"),
)

# S45. An injury counts each time that it is on a sheet, unless its effect has a group.
INJURY_EFFECTS: dict[str, Sequence[Effect]] = {
    "unmentionables": (),
    "arm": [add("usable_arms", -1)],
    "broken": [step("agility", -1)],
    "battered": [step("vigor", -1)],
    "busted": [step("strength", -1)],
    "leg": [add("pace", -1), step("running_die", -1)],
    "scar": [add("persuasion", -2, group="scar")],
    "blinded": [add("by_sight", -2, "far", group="one_eye")],
    "brain_damage": [step("smarts", -1)],
}

# S13.
JOKER_EFFECTS = (add("traits damage", 2, "joker"),)
