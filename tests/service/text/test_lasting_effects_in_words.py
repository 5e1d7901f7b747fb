"""What is said of the marks that powers and Fear leave."""

import pytest

from tapete_engine.referee.reader import Reader
from tapete_engine.referee.views import view_events
from tapete_service.text import Style, narrate
from tests.support.casters import RAISES, WORKS, Circle, hero, psyker


def told(table, language, seat="gm"):
    seat = table.seats[seat]
    return narrate(view_events(table.last.events, seat), Reader(table.state, seat), Style(language))


@pytest.mark.parametrize(
    ("roll", "english", "spanish"),
    [
        (WORKS, "against melee", "contra el cuerpo a cuerpo"),
        (RAISES, "against all attacks", "contra todos los ataques"),
    ],
)
def test_deflection_says_what_it_covers(roll, english, spanish):
    table = Circle(psyker()).cast("Deflection", choice="melee", roll=roll)
    assert f"is under Deflection ({english})." in told(table, "en")
    assert f"queda bajo Desvío ({spanish})." in told(table, "es")


def test_protection_is_said_to_be_gone_only_when_its_last_casting_is():
    table = Circle(psyker()).cast("Protection").cast("Protection").act("ilsa", "drop_power", power="Protection")
    assert "ilsa is still under Protection, by another casting." in told(table, "en")
    assert "ilsa sigue bajo Protección, por otro lanzamiento." in told(table, "es")
    assert "ilsa is no longer under Protection." in told(table.act("ilsa", "drop_power", power="Protection"), "en")


@pytest.mark.parametrize("secret", [False, True])
def test_a_phobia_says_what_it_is_of_to_those_who_see_the_sheet(secret):
    table = Circle(hero(secret_stats=secret), psyker()).seat("ana", "ilsa")
    table.rule("call_fear", characters=["hero"], label="arañas", faces={"fear": [18]})
    assert "It is of “arañas”." in told(table, "en")
    assert ("Es fobia a «arañas»." in told(table, "es", "ana")) is not secret


def test_soul_drain_says_that_it_takes_rest():
    table = Circle(psyker("Soul Drain", power_points=0), rules={"all_edges": True}).act("ilsa", "soul_drain")
    assert "Only rest will lift that Fatigue from ilsa." in told(table, "en")
    assert "A ilsa solo se le quitará esa fatiga descansando." in told(table, "es")
