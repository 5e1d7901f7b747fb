import pytest

from tapete_engine.model.either import Rules
from tapete_engine.referee.agenda import agenda_of
from tapete_engine.referee.commands.encounters import EndEncounter
from tests.support.cast import hero, ork, rolled
from tests.support.refusals import refused
from tests.support.table import Table, sources


def ward(preset="house", **skills):
    patient = hero("patient", wounds=2, conditions=["bleeding_out"])
    return Table(hero(skills=skills), patient, rules={"preset": preset})


@pytest.mark.parametrize("action", ["heal", "stabilize"])
def test_s44_s48_only_someone_with_the_skill_can_treat(action):
    def is_offered(table):
        (own,) = agenda_of(table.state, table.seats["gm"], "hero").characters
        return any(offer.request.get("action") == action for offer in own.offers)

    with refused("requirement_unmet", "needs Healing"):
        ward().act("hero", action, target="patient")
    assert [is_offered(table) for table in (ward(), ward(Sanar="d4"), ward("standard"))] == [False, True, True]
    assert ward(Medicina="d6").act("hero", action, target="patient", faces=rolled(4)).result.outcome == "success"
    assert sources(ward("standard").act("hero", action, target="patient").told("trait_rolled")[0]) == {"unskilled": -2}


@pytest.mark.parametrize(
    ("preset", "faces", "bonus"),
    [("house", [4], 1), ("house", [8, 3], 2), ("house", [8, 5], 3), ("house", [8, 8, 4], 5), ("standard", [8, 5], 2)],
)
def test_s7_support_gives_one_for_the_success_and_one_for_each_raise(preset, faces, bonus):
    table = Table(hero(), hero("ally"), rules={"preset": preset})
    table.act("hero", "support", ally="ally", skill="athletics", faces=rolled(faces))
    table.roll(kind="trait", character="ally", trait="fighting")
    assert sources(table.told("trait_rolled")[0]) == {"support": bonus}


@pytest.mark.parametrize("preset", ["house", "standard"])
@pytest.mark.parametrize("setting", ["healing_needs_skill", "support_counts_every_raise", "grapple_binds_over_rounds"])
def test_stored_rules_that_lack_a_setting_take_it_from_their_preset(preset, setting):
    stored = Rules(preset=preset).model_dump(mode="json", exclude={setting})
    assert getattr(Rules.model_validate(stored), setting) == (preset == "house")


def wrestle(*rounds, table=None, preset="house"):
    """Each round is a string of wins and losses. A win is by too little for a raise."""
    table = table or Table(hero(), ork(skills={"athletics": "d12"}), rules={"preset": preset})
    table.fight({"hero": "AS", "ork": "2S"})
    for number, tries in enumerate(rounds):
        if number:
            table.rule("next_round", encounter="fight", next_cards=[f"A{'SHDC'[number]}", f"{number + 2}S"])
        for one in tries:
            faces, even = rolled(5, opposed=[4 if one == "W" else 9]), 2 * (len(tries) - 1)
            table.act("hero", "grapple", target="ork", actions=len(tries), modifier=even, faces=faces)
    return table


@pytest.mark.parametrize(
    ("rounds", "condition"),
    [
        (["W", "W"], "bound"),
        (["WL", "LW"], "bound"),
        (["W", "", "W", "W"], "bound"),
        (["WW"], "entangled"),
        (["W", "", "W"], "entangled"),
        (["W", "L", "W"], "entangled"),
    ],
)
def test_s37_a_grapple_binds_on_wins_in_two_rounds_running(rounds, condition):
    assert wrestle(*rounds).conditions("ork") == {condition}


def test_s37_a_round_of_an_earlier_fight_does_not_count_and_the_standard_preset_asks_only_for_a_second_win():
    earlier = wrestle("W").send(EndEncounter(encounter="fight"))
    assert wrestle("", "W", table=earlier).conditions("ork") == {"entangled"}
    assert wrestle("WW", preset="standard").conditions("ork") == {"bound"}


@pytest.mark.parametrize(
    ("dice", "wild", "struck"), [([7, 1, 2], 2, 2), ([7, 1, 2], [6, 1], 1), ([7, 3, 7], 2, 0), ([7, 7, 1], 2, 1)]
)
def test_s34_dice_left_when_the_last_target_falls_still_strike_bystanders(dice, wild, struck):
    table = Table(hero(), ork(), hero("friend", toughness=30))
    faces = rolled(dice, wild, damage=[5, 5])
    table.attack("hero", "ork", weapon="lasgun", options={"rof": 3}, bystanders=["friend"], faces=faces)
    assert (len(table.result.shots), table["ork"].is_down) == (1, True)
    assert [event.character for event in table.told("hit_redirected")] == ["friend"] * struck
