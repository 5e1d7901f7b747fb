"""A table's own Edges, conditions and weapon tags."""

import pytest

import tapete_engine
from tapete_engine.base.refusal import Refusal
from tapete_engine.model.savage.catalogue import EDGES, FAMILIES, WHOLE, names_of
from tapete_engine.referee.agenda import agenda_of
from tapete_engine.referee.commands.table import EditTable
from tests.support.cast import LASGUN, hero
from tests.support.table import Table, sources

GOBLINOID = {
    "name": "Goblinoid",
    "spanish": "Goblinoide",
    "includes": ["Alerta"],
    "effects": [{"applies_to": ["Sigilo"], "value": 1}],
}
SACRED = {"name": "Sacred Ammunition", "effects": [{"applies_to": ["damage"], "value": 2, "when": ["foe:Daemon"]}]}
PINNED = {"name": "Pinned", "spanish": "Acorralado", "bars": ["move"], "implies": ["distraído"], "rounds": 2}


def roll(table, trait, **request):
    return sources(table.roll(character="gob", trait=trait, **request).told("trait_rolled")[0])


def test_a_house_edge_applies_without_all_edges_under_either_name():
    table = Table({"id": "gob", "edges": ["goblinoide", "Clumsy"]}, rules={"custom_edges": [GOBLINOID]})
    assert (roll(table, "stealth"), roll(table, "notice")) == ({"Goblinoid": 1}, {"Alertness": 2})
    assert (table["gob"].derived.applied_edges, table["gob"].derived.unknown_edges) == (("Goblinoid", "Alertness"), ())


def test_a_house_edge_replaces_a_built_in_one_and_outlasts_a_preset():
    milder = {"name": "Alertness", "effects": [{"applies_to": ["notice"], "when": ["said"]}]}
    table = Table({"id": "gob", "edges": ["Alerta"]}, rules={"all_edges": True, "custom_edges": [milder]})
    table.send(EditTable.model_validate({"rules": {"preset": "standard"}}))
    assert (roll(table, "notice"), roll(table, "notice", situations=["Alerta"])) == ({}, {"Alertness": 1})


def test_an_advance_checks_a_house_edges_requirements():
    rules = {"custom_edges": [GOBLINOID | {"needs_traits": {"Agilidad": "d8"}}]}
    with pytest.raises(Refusal, match="agility d8"):
        Table({"id": "gob", "unspent_advances": 1}, rules=rules).act("gob", "advance", edge="Goblinoid")


def test_a_tag_bears_on_its_own_weapon_against_its_own_foes():
    blessed = LASGUN | {"id": "blessed", "tags": ["sacred ammunition"]}
    foes = [{"id": "horror", "toughness": 30, "edges": ["Daemon"]}, {"id": "ork", "toughness": 30}]
    table = Table(hero(weapons=[LASGUN, blessed]), *foes, rules={"custom_tags": [SACRED]})

    def damage(weapon, target):
        return (
            table.attack("hero", target, weapon=weapon, faces={"trait": [5], "damage": [1, 2]}).result.shots[0].damage
        )

    assert [damage("blessed", "horror"), damage("blessed", "ork"), damage("lasgun", "horror")] == [5, 3, 3]


def test_a_tag_bears_on_other_rolls_while_its_weapon_is_in_hand():
    noisy = {"name": "Noisy", "spanish": "Ruidosa", "effects": [{"applies_to": ["stealth", "attack"], "value": -1}]}

    def table(state):
        saw = {"id": "saw", "damage": "Str+d8", "tags": ["ruidosa", "noisy"], "state": state}
        return Table({"id": "gob", "weapons": [saw]}, {"id": "ork"}, rules={"custom_tags": [noisy]})

    assert (roll(table("equipped"), "stealth"), roll(table("stowed"), "stealth")) == ({"Noisy": -1}, {})
    swing = table("equipped").attack("gob", "ork", weapon="saw", faces={"trait": [2]})
    assert sources(swing.told("trait_rolled")[0]) == {"unskilled": -2, "Noisy": -1}


def test_a_house_condition_bars_implies_and_lasts():
    table = Table({"id": "gob"}, rules={"custom_conditions": [PINNED]})
    table.rule("set_condition", character="gob", condition="acorralado")
    assert roll(table, "notice") == {"distracted": -2}
    with pytest.raises(Refusal, match="Pinned"):
        table.act("gob", "move", squares=1)
    assert table.rule("advance_clock", seconds=12).conditions("gob") == set()


def test_an_injury_takes_the_effects_of_the_condition_of_its_name():
    limp = {"name": "Bad knee", "effects": [{"applies_to": ["pace"], "value": -2}]}
    assert Table({"id": "gob", "injuries": ["Bad knee"]}, rules={"custom_conditions": [limp]})["gob"].derived.pace == 4


def test_a_stateless_call_brings_its_own():
    request = {"character": {"id": "gob", "edges": ["Goblinoid"]}, "trait": "stealth"}
    reply = tapete_engine.roll({**request, "rules": {"custom_edges": [GOBLINOID]}}, lambda sides: 3)
    assert reply["result"]["total"] == 4


def test_the_special_game_has_plain_bonuses():
    rules = {
        "custom_conditions": [{"name": "Buffout", "effects": [{"applies_to": ["Fuerza"], "value": 2}]}],
        "custom_tags": [{"name": "Scoped", "effects": [{"applies_to": ["attack", "damage"]}]}],
    }
    gun = {"id": "gun", "damage": "1d6", "tags": ["scoped"]}
    sheets = [{"id": who, "system": "special", "max_hp": 30, "weapons": [gun]} for who in ("ana", "rat")]
    table = Table(*sheets, rules=rules).rule("set_condition", character="ana", condition="buffout")
    assert table.roll(character="ana", trait="strength", faces={"check": [1, 2]}).result.total == 3 + 2
    table.attack("ana", "rat", weapon="gun", faces={"check": [3, 4], "damage": [3]})
    assert sources(table.told("damage_rolled")[0]) == {"Scoped": 1}
    with pytest.raises(Refusal, match="only the savage game"):
        table.send(EditTable.model_validate({"rules": {"custom_tags": [SACRED]}}))


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ([{"name": "Eye", "effects": [{"applies_to": ["shoting"]}]}], "shoting"),
        ([{"name": "Eye", "effects": [{"applies_to": ["notice"], "when": ["raining"]}]}], "raining"),
        ([{"name": "Eye", "includes": ["Alertnes"]}], "Alertnes"),
        ([{"name": "Eye"}, {"name": "EYE"}], "eye"),
        ([{"name": "!"}], "letter"),
    ],
)
def test_what_would_do_nothing_is_refused_by_name(entries, cause):
    with pytest.raises(Refusal, match=cause):
        tapete_engine.roll({"die": "d6", "rules": {"custom_edges": entries}}, lambda sides: 3)


def test_the_agenda_offers_a_situation_only_where_it_could_bear():
    table = Table(hero(edges=["Woodsman", "Can't Swim", "Phobia (rats)"]), {"id": "ork"}, rules={"all_edges": True})
    (own,) = agenda_of(table.state, table.seats["gm"], "hero").characters
    asked = {offer.request.get("action") or offer.request["weapon"]: offer.situations for offer in own.offers}
    assert (asked["sword"], asked["grapple"], asked["defend"]) == (("Phobia",), ("Can't Swim", "Phobia"), ())


def test_G7_every_name_of_every_row_reads_as_that_row():
    assert sum(len(family.ROWS) for family in FAMILIES) == len(EDGES)
    assert [name for edge in EDGES.values() for name in names_of(edge) if WHOLE.read(name).edge is not edge] == []
    friends = {"Famoso": "Fame", "Matón": "Brawler", "Gorila": "Bruiser", "Bestia": "Brute", "Resistente": "Resilient"}
    assert {spanish: WHOLE.read(spanish).edge.name for spanish in friends} == friends
