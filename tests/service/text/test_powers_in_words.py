"""Casting over HTTP, and how it reads."""

import pytest

from tapete_engine.model.savage.powers import POWERS
from tapete_service.text.catalogue import MESSAGES
from tests.support.casters import FUMBLES, RAISES, hero, psyker
from tests.support.server import ok, problem

CHOICES = {"trait": "vigor", "edge": "Dodge"}


def request(power, **fields):
    caster = psyker(name="Ilsa", powers=[power, "Vórtice (Explosión)"], power_points=40, advances=12)
    return {"caster": caster, "power": power, "targets": [{"character": hero(name="orco", wounds=1)}], **fields}


def told(server, body, language="es"):
    return ok(server.http.post("/v1/cast", params={"lang": language}, json=body))["text"]


def test_a_casting_reads_as_a_post_in_both_languages(server):
    body = request("Boost Trait", choice="Pelear", power_modifiers=["hurry"], faces=RAISES)
    assert told(server, body).splitlines() == [
        "Ilsa lanza Mejora de rasgo (Pelear, apresurar) sobre orco.",
        "Ilsa tira Psiónica para lanzar el poder: d12 [9], dado salvaje [2] = 9. Éxito con un aumento.",
        "Ilsa gasta 4 puntos de magia (se queda con 36).",
        "Mejora de rasgo dura 5 rondas.",
        "orco queda bajo Mejora de rasgo (Pelear).",
        "orco queda bajo Apresurar.",
        "(Dados introducidos a mano.)",
    ]
    backlash = told(server, request("Bolt", faces=FUMBLES) | {"power": "Vórtice"}, "en")
    assert backlash.startswith("Ilsa casts Vórtice (Blast) on orco.")
    assert "Backlash! The power turns on Ilsa." in backlash


def test_every_power_and_modifier_has_its_words(server, caplog):
    for power in POWERS.values():
        if power.routine != "dispel":
            alone = {"targets": []} if power.range == "self" or power.routine == "summon" else {}
            faces = {"trait": [12, 11], "wild": [2]}
            assert power.spanish in told(
                server, request(power.name, choice=CHOICES.get(power.asks), faces=faces, **alone)
            )
    assert [one.getMessage() for one in caplog.records if "No message" in one.getMessage()] == []
    modifiers = {name for power in POWERS.values() for name in power.all_modifiers}
    assert [name for name in modifiers if f"power_modifier.{name}" not in MESSAGES] == []


@pytest.mark.parametrize(
    ("fields", "status", "code", "words"),
    [
        ({"power": "Bola de fuego"}, 422, "unknown_power", "No existe ningún poder llamado «Bola de fuego»."),
        (
            {"power_modifiers": ["strong"]},
            422,
            "invalid_power_modifier",
            "Proyectil no admite el modificador «potente».",
        ),
        ({"power_modifiers": ["glow", "glow"]}, 422, "invalid_power_modifier", "una vez el modificador «brillo»."),
        ({"targets": [{"character": hero(), "distance": 99}]}, 409, "out_of_range", "y Proyectil solo llega a"),
        ({"caster": psyker(power_points=0)}, 409, "no_power_points", "Eso cuesta 1 punto de magia, y ilsa tiene 0."),
    ],
)
def test_a_refusal_says_why_in_spanish(server, fields, status, code, words):
    reply = server.http.post("/v1/cast", params={"lang": "es"}, json=request("Bolt") | fields)
    problem(reply, status, code)
    assert words in reply.json()["detail"]


def test_a_bolt_says_what_lowered_its_total_against_the_target(server):
    body = request("Bolt", targets=[{"character": hero(), "cover": 2}], faces={"trait": [5], "wild": [2]})
    assert "(3 contra 4, −2 cobertura)" in told(server, body)


def test_spanish_joins_names_by_their_sound(server):
    targets = [{"character": hero(name="Varga")}, {"character": hero(name="Iria")}]
    assert "sobre Varga e Iria." in told(server, request("Protection", targets=targets, faces=RAISES))


def test_one_who_is_thrown_is_not_said_to_move_no_squares(server):
    pieces = {"ilsa": {"x": 0, "y": 0, "side": "a"}, "orco": {"x": 4, "y": 0, "side": "b"}}
    faces = {"trait": [5], "wild": [2], "resist": [2], "resist_wild": [2], "deviation": [1, 2]}
    board = {"width": 12, "height": 1, "pieces": pieces}
    body = request("Havoc", targets=[], others=[hero(name="orco")], map=board, at={"x": 4, "y": 0}, faces=faces)
    assert "orco va de E1 a H1." in told(server, body)


def test_a_casting_that_worsens_an_earlier_one_is_not_told_as_shaking_it_off(server):
    first = request("Blind", faces={"trait": [5], "wild": [2]})
    blinded = ok(server.http.post("/v1/cast", json=first))["characters"]["orco"]
    again = told(server, first | {"targets": [{"character": blinded}], "faces": RAISES})
    assert "orco queda bajo Ceguera." in again.splitlines()


def test_a_stun_on_whoever_is_immune_is_told_as_doing_nothing(server):
    immune = [{"character": hero(name="orco", edges=["Immunity (Magic)"])}]
    body = request("Stun", targets=immune, rules={"all_edges": True}, faces=RAISES)
    assert "Contra orco se queda en 9, y no surte efecto." in told(server, body).splitlines()


def test_smite_calls_its_weapon_by_name(server):
    armed = hero(name="orco", weapons=[{"id": "hacha-1", "name": "Hacha mellada", "damage": "Str+d6"}])
    body = request("Smite", targets=[{"character": armed}], choice="hacha-1", faces=RAISES)
    assert "orco queda bajo Castigo (Hacha mellada)." in told(server, body).splitlines()
