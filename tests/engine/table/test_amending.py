from tapete_engine.referee.commands.undo import Amend, Undo
from tapete_engine.referee.views import view_event
from tests.support.cast import boss, hero, ork, rolled
from tests.support.table import Table


def damage(table):
    return {event.targets[0]: event.total for event in table.told("damage_rolled")}


def caught(*victims):
    return Amend(changes={"targets": [{"character": one, "may_evade": False} for one in victims]})


def test_s33_each_victim_of_an_amended_blast_keeps_their_own_dice():
    victims = [{"character": one, "may_evade": False} for one in "abc"]
    table = Table(hero(), *map(ork, "abcd"))
    table.attack("hero", *victims, weapon="grenade", faces=rolled(5, damage=[1, 1, 1, 3, 3, 3, 5, 5, 5]))
    assert damage(table.send(caught("b", "c"))) == {"b": 9, "c": 15}
    assert damage(table.send(caught("d", "c", "a"))) == {"d": 6, "c": 15, "a": 3}


def test_s33_a_victim_keeps_the_soak_that_they_rolled():
    victims = [{"character": one, "may_evade": False} for one in "ab"]
    table = Table(hero(), boss("a", bennies=1), boss("b", bennies=1))
    table.attack("hero", *victims, weapon="grenade", faces=rolled(5, damage=[3] * 6))
    table.answer("soak", "a", faces={"soak": [1], "soak_wild": [2]})
    table.answer("soak", "b", faces={"soak": [5], "soak_wild": [2]})
    assert [(it.character, it.soaked) for it in table.send(caught("b")).told("soaked")] == [("b", 1)]


def test_a_shot_amended_to_another_target_keeps_its_damage():
    table = Table(hero(), ork("a"), ork("b")).attack("hero", "a", weapon="lasgun", faces=rolled(5, damage=[4, 5]))
    assert damage(table.send(Amend(changes={"targets": [{"character": "b"}]}))) == {"b": 9}


def test_a_players_answer_is_still_theirs_after_an_amendment():
    table = Table(hero(bennies=1), ork()).seat("ana", "hero")
    table.attack("ork", "hero", faces={"trait": [6, 1], "damage": [5, 5]}).answer("soak", by="ana")
    (made,) = table.send(Amend(changes={"options": {"modifier": 1}})).told("decision_made")
    assert (made.option, made.by, made.seat) == ("soak", "player", table.seats["ana"].id)


def test_an_undo_names_what_it_took_back_only_to_those_who_saw_it():
    table = Table(hero(), ork(), ork("spy", hidden=True)).seat("ana", "hero")

    def heard():
        (undone,) = table.send(Undo()).told("undone")
        seen = view_event(undone, table.seats["ana"])
        known = undone.taken_back
        return known.command, known.character, seen.taken_back is not None

    table.attack("hero", "ork", weapon="sword").attack("spy", "hero").attack("hero", "spy", weapon="sword")
    table.edit("hero", gm_notes="a traitor")
    table.roll(character="ork", trait="notice", visibility="gm")
    assert [heard() for _ in range(5)] == [
        ("roll_trait", "ork", False),
        ("edit_character", "hero", False),
        ("resolve_attack", "hero", False),
        ("resolve_attack", "spy", False),
        ("resolve_attack", "hero", True),
    ]
