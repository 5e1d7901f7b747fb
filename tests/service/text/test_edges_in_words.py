"""How Edges and poisons read in Spanish."""

from tests.service.text.test_spanish_play import told
from tests.support.cast import hero, ork
from tests.support.table import Table

EVERY_EDGE = {"all_edges": True}


def test_marksman_is_named_once():
    table = Table(hero(edges=["Marksman"]), ork(), rules=EVERY_EDGE)
    assert "+2 Puntería, −2 distancia =" in told(
        table.attack("hero", {"character": "ork", "distance": 20}, weapon="lasgun")
    )


def test_a_name_with_a_full_stop_is_translated():
    table = Table(hero(edges=["Mr. Fix It"]), rules=EVERY_EDGE)
    assert "+2 Mr. Arreglalotodo" in told(table.roll(character="hero", trait="repair"))


def test_the_higher_roll_against_the_fearless_is_in_vain():
    table = Table(hero(skills={"intimidation": "d8"}, bennies=0), ork(edges=["Fearless"]), rules=EVERY_EDGE)
    table.act("hero", "test", target="ork", skill="intimidation", faces={"trait": [7]})
    assert "saca más, 7 contra 2, pero no surte efecto" in told(table)


def test_t14_a_failed_treatment_poisons_nobody_anew_and_death_is_no_cure():
    table = Table(hero(bennies=0), ork(skills={"healing": "d4"}))
    assert "hero sufre un veneno letal (−1)." in told(
        table.rule("apply_poison", characters=["hero"], poison={"kind": "lethal", "modifier": -1})
    )
    assert "veneno letal" not in told(table.act("ork", "treat_poison", target="hero"))
    ending = told(table.rule("advance_clock", minutes=1))
    assert "hero muere" in ending
    assert "se libra" not in ending
