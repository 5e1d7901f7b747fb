import pytest

from tapete_engine.savage.campaign.advances import advance_name
from tests.support.cast import hero, ork, rolled
from tests.support.refusals import refused
from tests.support.table import Table, sources


def ward(wounds=2, **medic):
    return Table(hero(wounds=wounds), hero("medic", skills={"healing": "d8"}, **medic))


@pytest.mark.parametrize(("faces", "wounds"), [(rolled(3), 2), (rolled(4), 1), (rolled([8, 7]), 0), (rolled(1, 1), 3)])
def test_s48_a_success_heals_one_a_raise_two_and_a_critical_failure_adds_one(faces, wounds):
    assert ward().act("medic", "heal", target="hero", faces=faces)["hero"].wounds == wounds


def test_s48_the_healers_own_wounds_and_kit_count():
    table = Table(hero(wounds=3), hero("medic", skills={"healing": "d8"}, wounds=1)).act(
        "medic", "heal", target="hero", kit=False
    )
    assert sources(table.told("trait_rolled")[0]) == {"wounds": -1, "no_kit": -1}


def test_s48_it_takes_ten_minutes_a_wound_within_the_hour():
    table = ward().act("medic", "heal", target="hero").rule("advance_clock", minutes=19)
    with refused("in_use"):
        table.act("medic", "heal", target="hero")
    table.rule("advance_clock", minutes=42).damage("hero", 9)
    assert table.act("medic", "heal", target="hero", faces=rolled([8, 4]))["hero"].wounds == 2
    with refused("not_applicable", "last hour"):
        table.rule("advance_clock", hours=1).act("medic", "heal", target="hero")


def test_s48_the_hour_has_sixty_minutes():
    assert ward().rule("advance_clock", minutes=60).act("medic", "heal", target="hero").result.total == 2
    with refused("not_applicable", "last hour"):
        ward().rule("advance_clock", minutes=60, seconds=1).act("medic", "heal", target="hero")


def test_s48_healing_a_wound_ends_incapacitation():
    table = Table(hero(wounds=4), hero("medic", skills={"healing": "d8"}))
    assert not table.act("medic", "heal", target="hero", faces=rolled(4))["hero"].is_down


def test_s49_a_vigor_roll_every_five_days_which_healing_can_support():
    table = ward(3).rule("advance_clock", days=4)
    assert table.told("trait_rolled") == []
    table.act("medic", "support", ally="hero", skill="healing", trait="vigor", faces=rolled([8, 1]))
    table.rule("advance_clock", days=7, faces={"vigor": [5, 6, 4], "vigor_wild": [2, 2]})
    assert ([event.total for event in table.told("trait_rolled")], table["hero"].wounds) == ([4, 8], 0)


def test_a_round_is_six_seconds_of_the_game_clock():
    assert Table(hero()).fight({"hero": "AS"}).act("hero", "end_turn").state.clock == 6


def test_s50_advances_are_named_by_rank():
    names = [advance_name(number) for number in (1, 3, 4, 7, 8, 12, 15, 16, 21)]
    assert names == ["N1", "N3", "E1", "E4", "V1", "H1", "H4", "L1", "L6"]


def student(**fields):
    return Table(hero(**fields)).rule("grant_advances", characters=["hero"], count=2)


@pytest.mark.parametrize(
    ("skills", "expected"),
    [
        (["fighting"], {"fighting": "d10"}),
        (["notice", "repair"], {"notice": "d6", "repair": "d4"}),
        (["Reparar", "repair"], {"repair": "d6"}),
    ],
)
def test_s50_what_an_advance_buys_in_skills(skills, expected):
    table = student().act("hero", "advance", skills=skills)
    assert (table.told("advance_taken")[0].raised_traits, table["hero"].advances, table["hero"].unspent_advances) == (
        expected,
        1,
        1,
    )
    assert expected.items() <= table["hero"].skills.items()


@pytest.mark.parametrize(
    ("sheet", "purchase", "why"),
    [
        ({}, {"skills": ["fighting", "notice"]}, "below their attributes"),
        ({"skills": {"fighting": "d12"}}, {"skills": ["fighting"]}, "d12"),
        ({}, {"skills": ["cooking"]}, "linked_attribute"),
        ({}, {"edge": "Ambidiestro"}, "agility d8"),
        ({"advances": 2}, {"edge": "Frenzy"}, "seasoned"),
        ({"advances": 3}, {"edge": "Command Presence"}, "Edge Command"),
        ({}, {"edge": "Hardy"}, "not an Edge"),
    ],
)
def test_s50_what_it_does_not(sheet, purchase, why):
    with refused("requirement_unmet", why):
        student(**sheet).act("hero", "advance", **purchase)


def test_s50_an_attribute_once_a_rank_and_an_edge_at_the_advances_own_rank():
    table = student(advances=1).act("hero", "advance", attribute="Vigor")
    with refused("requirement_unmet", "already raised"):
        table.act("hero", "advance", attribute="agility")
    table.act("hero", "advance", edge="Alertness")
    with refused("requirement_unmet", "no advance"):
        table.act("hero", "advance", edge="Frenzy")
    table.rule("grant_advances", characters=["hero"]).act("hero", "advance", edge="frenesi")
    assert (table["hero"].edges, table["hero"].derived.rank, table["hero"].derived.toughness) == (
        ("Alertness", "Frenzy"),
        "seasoned",
        6,
    )


def promoted(rank, **fields):
    return Table(hero(**fields)).rule("set_military_rank", character="hero", military_rank=rank)


def test_s51_a_ranks_edges_work_only_for_the_qualified_and_conscious():
    assert promoted("captain")["hero"].derived.applied_edges == ("Command",)
    table = promoted("captain", advances=4, smarts="d8")
    assert table["hero"].derived.applied_edges == ("Command", "Command Presence", "Hold the Line", "Tactician")
    assert table.rule("set_condition", character="hero", condition="unconscious")["hero"].derived.applied_edges == ()


def test_s51_one_who_has_the_edge_picks_another_and_loses_it_on_demotion():
    table = promoted("corporal", advances=4, spirit="d8", edges=["Mando"])
    assert [option.id for option in table.decisions[0].options] == ["natural_leader", "inspire"]
    assert table.answer("inspire")["hero"].derived.applied_edges == ("Command", "Inspire")
    table.rule("set_military_rank", character="hero", military_rank=None)
    assert table["hero"].derived.applied_edges == ("Command",)


def test_s52_the_gm_keeps_named_counters():
    table = Table().rule("set_counter", name="Ratio de disformidad", value=3)
    assert table.state.counters == {"Ratio de disformidad": 3}
    assert table.rule("set_counter", name="Ratio de disformidad", value=None).state.counters == {}


def squad(*edges, distance=5, follower=None):
    table = Table(hero(edges=["Command", *edges], skills={"battle": "d8"}), follower or ork(player=True), ork("foe"))
    return table.act("hero", "lead", followers={(follower or ork())["id"]: distance})


def recovery(table, character="ork"):
    table.rule("set_condition", character=character, condition="shaken").act(character, "run_upkeep")
    return sources(table.told("trait_rolled")[0])


def test_s53_command_reaches_extras_within_five_squares_or_ten_with_presence():
    assert recovery(squad()) == recovery(squad("Presencia de mando", distance=10)) == {"Command": 1}
    assert recovery(squad(distance=6)) == recovery(squad(follower=hero("b")), "b") == {}
    assert recovery(squad("Líder nato", follower=hero("b")), "b") == {"Command": 1}


def test_s53_the_same_edge_never_stacks():
    leaders = [hero(name, edges=["Hold the Line"]) for name in "ab"]
    assert Table(*leaders, ork(leaders={"a": 1, "b": 1}))["ork"].derived.toughness == 7


def test_s53_fervor_and_inspire():
    table = squad("Fervor", "Inspiración").act("hero", "inspire", trait="fighting", faces=rolled([8, 1]))
    table.attack("ork", "foe", faces={"trait": [3]})
    assert [sources(table.told(kind)[0]) for kind in ("trait_rolled", "damage_rolled")] == [
        {"support": 2},
        {"Fervor": 1},
    ]


def test_s53_a_master_tactician_has_two_spare_cards_to_offer():
    table = squad("Genio táctico").fight(
        {}, combatants=["hero", "ork", "foe"], next_cards=["KS", "2S", "9S", "AH", "3H"]
    )
    table.act("hero", "offer_card", ally="ork").answer("take").act("hero", "end_turn")
    assert (table.acting, table.encounter.combatant_of("hero").spare_cards) == (("ork",), ("3H",))


@pytest.mark.parametrize("condition", ["stunned", "bound", "unconscious"])
def test_s48_a_healer_must_be_able_to_act(condition):
    with refused("cannot_act"):
        ward(conditions=[condition]).act("medic", "heal", target="hero")
