import pytest

from tapete_engine.referee.agenda import agenda_of
from tests.support.cast import boss, hero, ork, rolled
from tests.support.refusals import refused
from tests.support.table import Table, sources

QUIET = {"preset": "prudent", "joker_bennies": "nobody"}


def recovering(face):
    return {"recover": [face], "recover_wild": [2]}


def swap(table, card, **fields):
    return table.act("hero", "spend_benny", use="new_card", next_cards=[card], **fields)


def offered(table, action):
    (own,) = agenda_of(table.state, table.seats["gm"], "hero").characters
    return [offer.request for offer in own.offers if action in offer.request.values()]


def bought_joker(**fields):
    table = Table(hero(bennies=1, orders=QUIET, **fields), ork(), boss())
    return swap(table.fight({"hero": "7S", "ork": "AS", "boss": "KS"}), "JOKER")


def test_s13_a_joker_bought_with_a_benny_interrupts_with_no_roll():
    table = bought_joker()
    assert len(offered(table, "act_now")) == 2
    table.act("hero", "act_now", interrupt=True)
    assert (table.acting, table.told("trait_rolled")) == (("hero",), [])
    assert table.act("hero", "end_turn").acting == ("ork",)
    assert table.act("ork", "end_turn").acting == ("boss",)
    with refused("not_applicable"):
        table.act("hero", "act_now", interrupt=True)


@pytest.mark.parametrize("interrupt", [True, False])
def test_s13_a_joker_played_out_of_order_starts_its_turn_as_any_other(interrupt):
    table = bought_joker(conditions=["shaken", {"name": "defending", "ends": "start_of_next_turn"}])
    if interrupt:
        table.act("hero", "act_now", interrupt=True, faces=recovering(5))
    else:
        table.act("hero", "act_now").act("ork", "end_turn", faces=recovering(5))
    assert (table.acting, table.conditions("hero")) == (("hero",), set())


def test_s13_the_second_of_two_jokers_interrupts_the_first():
    table = Table(boss(), hero(orders=QUIET)).fight({"boss": "JOKER", "hero": "JOKER"}, next_cards=["JOKER"] * 2)
    assert table.acting == ("boss",)
    table.act("hero", "act_now", interrupt=True)
    assert (table.acting, table.told("trait_rolled")) == (("hero",), [])


def shaken_while_waiting():
    table = Table(hero(orders=QUIET | {"soak": "never"}), ork(), boss())
    return table.fight({"hero": "JOKER", "ork": "AS", "boss": "KS"}).act("hero", "hold").damage("hero", 5)


def test_s13_a_holder_who_is_shaken_while_waiting_keeps_the_turn_and_rolls_spirit_on_taking_it():
    table = shaken_while_waiting().act("hero", "act_now", interrupt=True, faces={"recover": [6, 2]})
    assert [event.purpose for event in table.told("trait_rolled")] == ["shaken"]
    table.attack("hero", "ork", weapon="sword", faces=rolled(2))
    assert sources(table.told("trait_rolled")[0]) == {"joker": 2}


def test_s13_a_shaken_holder_goes_last_rather_than_lose_the_turn():
    table = shaken_while_waiting().act("ork", "end_turn").act("boss", "end_turn", faces=recovering(3))
    assert (table.encounter.round, table.acting, table.conditions("hero")) == (1, ("hero",), set())


def test_s13_a_shaken_holder_is_dealt_in_when_the_gm_cuts_the_round_short():
    table = shaken_while_waiting().rule("next_round", encounter="fight", next_cards=["7C", "9C", "8C"])
    assert table.encounter.combatant_of("hero").card == "7C"


def test_s13_a_holder_who_failed_to_recover_may_hold_and_gets_no_second_roll():
    table = Table(hero(orders=QUIET, conditions=["shaken"], fatigue=2), ork())
    table.fight({"hero": "JOKER", "ork": "AS"}).act("hero", "hold").act("hero", "act_now", interrupt=True)
    assert (table.acting, table.told("trait_rolled"), table.conditions("hero")) == (("hero",), [], {"shaken"})


def highest(**fields):
    return Table(hero(**{"bennies": 2, **fields}), ork()).fight({"hero": "KS", "ork": "9S"})


@pytest.mark.parametrize(("card", "first"), [("AS", "hero"), ("10S", "hero"), ("3S", "ork")])
def test_s11_the_highest_card_can_be_swapped_and_the_order_follows_the_new_one(card, first):
    table = highest()
    assert offered(table, "new_card")
    assert (swap(table, card).acting, table["hero"].bennies) == ((first,), 1)
    second = table.act(first, "end_turn").acting
    assert (table.encounter.round, {first, *second}) == (1, {"hero", "ork"})


@pytest.mark.parametrize(("action", "fields"), [("move", {"squares": 1}), ("run", {}), ("defend", {}), ("hold", {})])
def test_s11_a_card_that_was_acted_on_cannot_be_swapped(action, fields):
    table = highest().act("hero", action, **fields)
    with refused("not_applicable"):
        swap(table, "AS")


def test_s11_the_offer_of_a_new_card_stays_open_to_the_highest_until_they_act():
    table = highest(orders={"new_card": "ask"})
    assert table.asked == [("new_card", "hero")]
    assert table.answer("new_card", next_cards=["2S"]).acting == ("ork",)
    assert highest(orders={"new_card": "ask"}).act("hero", "move", squares=1).asked == []


def test_s11_a_swap_gives_no_second_roll_to_recover():
    table = swap(highest(conditions=["shaken"], orders={"unshake": "never"}), "AS")
    assert (table.acting, table.told("trait_rolled"), table.conditions("hero")) == (("hero",), [], {"shaken"})
