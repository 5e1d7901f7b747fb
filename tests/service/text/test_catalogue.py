"""Whatever the engine can say has words in both languages. Names are collected from its types and its source."""

import re
from pathlib import Path
from string import Formatter
from typing import get_args

import pytest

import tapete_engine
import tapete_service.text
from tapete_engine.base import refusal
from tapete_engine.model.conditions import Ends
from tapete_engine.model.either import Rules
from tapete_engine.model.savage.catalogue.leadership import MilitaryRank
from tapete_engine.model.savage.sheet import Location, SavageSheet
from tapete_engine.model.savage.vehicle import Vehicle
from tapete_engine.referee.events import EVENT_TYPES
from tapete_engine.referee.reference import rulesets
from tapete_engine.table.questions import Question
from tapete_engine.table.seats import SeatRole
from tapete_engine.table.state import TableSettings
from tapete_service.text.catalogue import MESSAGES
from tapete_service.text.telling import RUN_TELLERS, SILENT, TELLERS


def source_of(package, pattern="*.py"):
    return "\n".join(path.read_text(encoding="utf-8") for path in Path(package.__file__).parent.rglob(pattern))


ENGINE, TEXT = source_of(tapete_engine), source_of(tapete_service.text)


def missing(prefix, names):
    names = list(names)
    assert names, f"found nothing to check for {prefix}"
    return sorted(name for name in names if not any(f"{key}.".startswith(f"{prefix}.{name}.") for key in MESSAGES))


def values(event_type, field):
    return get_args(EVENT_TYPES[event_type].model_fields[field].annotation)


def test_every_event_is_told_or_is_bookkeeping():
    assert [name for name, kind in EVENT_TYPES.items() if kind not in {*TELLERS, *RUN_TELLERS, *SILENT}] == []


def test_both_languages_say_something_with_the_same_values():
    def shape(message):
        return bool(message), {name for _, name, _, _ in Formatter().parse(message) if name}

    assert [key for key, (english, spanish) in MESSAGES.items() if shape(english) != shape(spanish)] == []


def test_the_spanish_spells_bennie_as_the_table_does():
    assert [key for key, (_, spanish) in MESSAGES.items() if "Benny" in spanish] == []


def test_every_key_in_the_source_has_a_message():
    said = re.findall(r'\.say\(\s*"([\w.]+)"', TEXT)
    counted = [f"{key}.{form}" for key in re.findall(r'\bw\.count\(\s*"([\w.]+)"', TEXT) for form in ("one", "other")]
    assert len(said) > 50
    assert [key for key in (*said, *counted) if key not in MESSAGES] == []


@pytest.mark.parametrize(
    ("prefix", "names"),
    [
        ("rolls_to", values("trait_rolled", "purpose")),
        ("outcome", values("trait_rolled", "outcome")),
        ("contest", values("contest_decided", "outcome")),
        ("shot", values("shot_resolved", "outcome")),
        ("redirected", values("hit_redirected", "reason")),
        ("table_roll", values("dice_table_rolled", "dice_table")),
        ("damage", values("damage_taken", "effect")),
        ("benny", values("bennies_changed", "reason")),
        ("kit", values("gear_changed", "reason")),
        ("gear", re.findall(r'change_weapon\(.*?"(\w+)"', ENGINE)),
        ("moved", values("moved", "how")),
        ("turn", values("hold_changed", "status")),
        ("attempts", values("maneuver_declared", "maneuver")),
        ("group", set(values("group_changed", "reason")) - {"turn_started"}),
        ("wrecked", values("vehicle_wrecked", "fate")),
        ("encounter.ended", values("encounter_ended", "reason")),
        ("decided", set(values("decision_made", "by")) - {"default", "lapsed"}),
        ("ends", get_args(Ends)),
        ("role", get_args(SeatRole)),
        ("called_shot", get_args(Location)),
        ("military_rank", get_args(MilitaryRank)),
        ("setting", [*Rules.model_fields, *TableSettings.model_fields]),
        ("field", {*SavageSheet.model_fields, *Vehicle.model_fields} - {"id", "system", "derived"}),
        ("code", [code for name in dir(refusal) if name.endswith("Code") for code in get_args(getattr(refusal, name))]),
        ("note", re.findall(r'play\.note\(\s*"(\w+)"', ENGINE)),
        ("mishap", re.findall(r'"(\w+)"', re.search(r"_MOUNTED = .*\n_ON_FOOT = .*", ENGINE)[0])),
    ],
)
def test_every_value_has_a_message(prefix, names):
    assert missing(prefix, names) == []


@pytest.mark.parametrize("table", ["injury", "out_of_control", "critical_hit"])
def test_every_table_result_has_a_name(table):
    assert missing(table, (name for row in getattr(Rules(), f"{table}_table").rows for name in row.results)) == []


@pytest.mark.parametrize("ruleset", rulesets(), ids=lambda ruleset: ruleset.system)
def test_every_term_of_a_ruleset_has_a_name(ruleset):
    assert missing("trait", (term.name for term in (*ruleset.attributes, *ruleset.skills))) == []
    assert missing("condition", (term.name for term in ruleset.conditions)) == []
    assert missing("order", (order.name for order in ruleset.orders)) == []
    choices = (value for one in (*ruleset.rules, *ruleset.orders) for value in one.json_schema.get("enum", ()))
    assert missing("value", choices) == []


def test_every_question_and_option_has_words():
    def kinds(kind):
        for subclass in kind.__subclasses__():
            yield from [subclass.tag] if "tag" in vars(subclass) and subclass.__module__.startswith("tapete") else []
            yield from kinds(subclass)

    assert missing("decision", kinds(Question)) == []
    assert missing("option", kinds(Question)) == []
    calls = re.findall(r'\b(?:benny_)?options\(([^()]*)\)|Option\(id=("\w+")', ENGINE)
    offered = {name for call in calls for name in re.findall(r'"(\w+)"', "".join(call))}
    assert len(offered) > 15
    assert offered - {key.rpartition(".")[2] for key in MESSAGES if key.startswith("option.")} == set()


def test_every_modifier_source_has_a_name():
    rules = "\n".join(
        text
        for path in Path(tapete_engine.__file__).parent.rglob("*.py")
        if re.search(r"\blabelled\(|\bPairs\b", text := path.read_text(encoding="utf-8"))
    )
    sources = re.findall(r'(?:yield \(?|[\[ ]\()"(\w+)", (?![" ])', rules)
    assert len(set(sources)) > 30
    assert missing("modifier", sources) == []
