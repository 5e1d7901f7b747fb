"""What a GM types in their own words does what they meant, or is refused."""

import pytest
from pydantic import ValidationError

from tapete_engine.base.refusal import Refusal
from tapete_engine.referee.agenda import agenda_of
from tests.support.cast import hero, ork
from tests.support.table import Table, sources

EVERY_EDGE = {"all_edges": True}


def bonuses(table, trait):
    return sources(table.roll(character="hero", trait=trait).told("trait_rolled")[0])


def test_s38_a_condition_may_be_feminine():
    table = Table(hero()).rule("set_condition", character="hero", condition="Distraída")
    assert bonuses(table, "notice") == {"distracted": -2}
    assert not table.rule("end_condition", character="hero", condition="distraida").conditions("hero")


@pytest.mark.parametrize("tag", ["Quemadura", "veneno"])
def test_f30_a_condition_may_have_its_tag_s_name(tag):
    table = Table({"id": "eva", "system": "special", "max_hp": 10})
    table.rule("set_condition", character="eva", condition=tag).rule("advance_clock", seconds=6)
    assert table["eva"].hp == 9


def test_a_house_condition_is_one_condition_under_all_its_spellings():
    rules = {"custom_conditions": [{"name": "Pinned", "spanish": "Acorralado"}]}
    table = Table(hero(conditions=["acorralado"]), ork(), rules=rules)
    for name in ("pinned", "Acorralado"):
        table.rule("set_condition", character="ork", condition=name)
    assert table.conditions("ork") == {"Pinned"}
    assert not table.rule("end_condition", character="hero", condition="PINNED").conditions("hero")


def test_house_content_takes_spanish_scopes():
    stone = {"name": "Piel de roca", "effects": [{"applies_to": ["Resistencia", "parada"], "value": 2}]}
    derived = Table(ork(edges=["Piel de roca"]), rules={"custom_edges": [stone]})["ork"].derived
    assert (derived.parry, derived.toughness) == (7, 8)


@pytest.mark.parametrize("scope", ["dr", "checks", "Suerte"])
def test_a_savage_table_refuses_the_special_game_s_scopes(scope):
    with pytest.raises(Refusal, match="only the special game"):
        Table(hero(), rules={"custom_tags": [{"name": "Odd", "effects": [{"applies_to": [scope]}]}]})


@pytest.mark.parametrize("field", ["conditions", "raise_conditions"])
def test_a_house_power_gives_only_conditions_that_exist(field):
    with pytest.raises(ValidationError, match="stuned"):
        Table(hero(), rules={"custom_powers": [{"name": "Shriek", field: ["stuned"]}]})


def test_a_house_condition_implies_only_what_exists():
    with pytest.raises(ValidationError, match="distracetd"):
        Table(hero(), rules={"custom_conditions": [{"name": "Pinned", "implies": ["distracetd"]}]})


@pytest.mark.parametrize(("rules", "kept"), [(EVERY_EDGE, {"Blessing": 1}), ({}, {})])
def test_with_all_edges_one_source_s_modifiers_on_different_traits_both_stand(rules, kept):
    table = Table(hero(), rules=rules)
    table.rule("set_modifier", character="hero", source="Blessing", value=1, applies_to=["Pelear", "notice"])
    table.rule("set_modifier", character="hero", source="Blessing", value=2, applies_to=["Notar"])
    assert (bonuses(table, "fighting"), bonuses(table, "notice")) == (kept, {"Blessing": 2})
    assert not table.rule("set_modifier", character="hero", source="Blessing", value=0)["hero"].modifiers


def test_split_may_be_an_ability_of_its_own():
    table = Table(ork(edges=["Swarm", "Split"]), rules=EVERY_EDGE).damage("ork", 10, traits=["fire"])
    assert [note.kind for note in table.state.notes.values()] == ["swarm_splits"]


def test_an_edge_for_climbing_is_not_offered_on_a_grapple_or_a_throw():
    knife = {"id": "knife", "damage": "Str+d4", "range": [3, 6, 12], "thrown": True}
    table = Table(hero(edges=["Thief", "Free Runner"], weapons=[knife]), ork(), rules=EVERY_EDGE)
    (own,) = agenda_of(table.state, table.seats["gm"], "hero").characters
    asked = {offer.request.get("action") or offer.request["weapon"]: offer.situations for offer in own.offers}
    assert (asked["knife"], asked["grapple"]) == ((), ())
