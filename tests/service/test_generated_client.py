"""A client that openapi-python-client makes of the document sends only what it is given, and plays both games."""

import importlib
import subprocess
import sys
from types import SimpleNamespace

import pytest

from tests.service.test_specs import FOLDER, OPERATIONS
from tests.support.server import ok

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("generated")
    # Formatting the code would take longer than making it.
    (folder / "config.yaml").write_text("post_hooks: []\ncontent_type_overrides: {image/png: application/octet-stream}")
    options = ["--path", FOLDER / "openapi.json", "--config=config.yaml", "--meta=none", "--output-path=tapete_client"]
    command = [sys.executable, "-m", "openapi_python_client", "generate", *options]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield SimpleNamespace(
            folder=folder / "tapete_client",
            output=run.stdout + run.stderr,
            package=importlib.import_module("tapete_client"),
            models=importlib.import_module("tapete_client.models"),
        )


class Seat:
    """Calls the generated functions by name, and fails on a refusal."""

    def __init__(self, generated, server, token="none", table=None):
        self._generated, self._server, self._place = generated, server, [table] if table else []
        self._client = generated.package.AuthenticatedClient(server.url, token, httpx_args={"trust_env": False})

    def __call__(self, operation, *ids, **arguments):
        (file,) = self._generated.folder.glob(f"api/*/{operation}.py")
        module = importlib.import_module(f"tapete_client.api.{file.parent.name}.{operation}")
        response = module.sync_detailed(*self._place, *ids, client=self._client, **arguments)
        assert response.status_code < 300, response.content
        return response.parsed

    def open_table(self, **fields):
        opened = self("open_table", body=self._generated.models.OpenTable(**fields))
        return Seat(self._generated, self._server, opened.token, opened.id)

    def seat(self, name, *characters):
        seated = self("add_seat", body=self._generated.models.AddSeat(name=name, characters=list(characters)))
        return Seat(self._generated, self._server, seated.token, *self._place)


def test_a_generated_client_plays(generated, server):
    """One test, since each process that ran a part would generate the client again."""
    has_every_operation(generated)
    m, anybody = generated.models, Seat(generated, server)
    changes_only_what_it_names(m, anybody, server)
    plays_savage(m, anybody)
    plays_special(m, anybody)


def has_every_operation(generated):
    assert len(list(generated.folder.glob("api/*/[a-z]*.py"))) == len(OPERATIONS)
    # An import is generated for its other media type, which takes the same bytes.
    assert generated.output.count("WARNING") == generated.output.count("Unsupported content type text/plain")
    assert "Unable to" not in generated.output


def changes_only_what_it_names(m, anybody, server):
    by_hand = ok(server.open_table(rules={"preset": "standard"}).get())["rules"]
    gm = anybody.open_table(rules=m.RulesInput(preset=m.RulesInputPreset.STANDARD))
    assert gm("get_table").rules.to_dict() == by_hand

    gm("edit_table", body=m.EditTable(settings=m.TableSettingsInput(players_enter_faces=True)))
    gm("edit_table", body=m.EditTable(settings=m.TableSettingsInput(deadline_seconds=600)))
    gm("edit_table", body=m.EditTable(rules=m.RulesInput(gritty_damage=True)))
    table = gm("get_table")
    assert (table.settings.players_enter_faces, table.settings.deadline_seconds) == (True, 600)
    assert table.rules.to_dict() == by_hand | {"gritty_damage": True}


def plays_savage(m, anybody):
    gm = anybody.open_table(name="Tunnels")
    sword = {"id": "sword", "damage": "Str+d8"}
    julius = {"id": "julius", "wild_card": True, "player": True, "skills": {"fighting": "d8"}, "weapons": [sword]}
    assert gm("add_character", body=m.SavageSheetInput.from_dict(julius)).characters["julius"].bennies == 3
    gm("add_character", body=m.SavageSheetInput(id="ork", secret_stats=True), copies=1)
    ana = gm.seat("Ana", "julius")
    assert [type(ana("get_character", one)) for one in ("julius", "ork-1")] == [m.SavageSheet, m.Glimpse]

    faces = m.RollTraitFaces.from_dict({"trait": [5], "wild": [2]})
    rolled = gm("roll_at_table", body=m.RollTrait(character="julius", trait="fighting", faces=faces))
    assert (type(rolled.result), m.TraitRolledEvent in map(type, rolled.events)) == (m.TraitResult, True)
    fight = {"id": "fight", "combatants": ["julius", "ork-1"], "next_cards": ["AS", "2C"]}
    gm("start_encounter", body=m.StartEncounter.from_dict(fight))
    (hurt,) = gm("apply_damage_at_table", body=m.ApplyDamage(target="julius", damage=9)).decisions
    assert [one.id for one in ana("get_agenda").decisions] == [hurt.id]
    faces = m.AnswerDecisionFaces.from_dict({"soak": [3], "soak_wild": [6, 5]})
    soaked = gm("answer_decision", hurt.id, body=m.AnswerDecision(option="soak", faces=faces)).characters["julius"]
    assert (soaked.wounds, soaked.bennies) == (0, 2)

    faces = m.ResolveAttackFaces.from_dict({"trait": [5], "wild": [2], "damage": [3, 7]})
    attack = m.ResolveAttack(attacker="julius", targets=[m.AttackTarget(character="ork-1")], faces=faces)
    odds = gm("odds_of_attack_at_table", body=m.ResolveAttack(attacker="julius", targets=attack.targets))
    assert type(odds) is m.AttackOdds
    attacked = gm("resolve_attack_at_table", body=attack)
    assert type(attacked.result) is m.SavageAttackResult
    assert "incapacitated" in [one.name for one in attacked.characters["ork-1"].conditions]
    gm("undo")
    ana("act", body=m.EndTurnAction(action="end_turn", character="julius"))
    gm("end_encounter", "fight")
    assert m.UndoneEvent in map(type, ana("list_events").events)
    assert anybody("restore_table", body=gm("export_table")).token


def plays_special(m, anybody):
    gm = anybody.open_table(system=m.OpenTableSystem.SPECIAL)
    gm("add_character", body=m.SpecialSheetInput(id="eva", system="special", max_hp=20))
    # A worse roll would open a decision, which the damage would have to wait for.
    roll = m.RollSpecial(character="eva", attribute="agility", faces=m.RollSpecialFaces.from_dict({"check": [6, 5]}))
    assert type(gm("roll_at_table", body=roll).result) is m.SpecialRollResult
    gm("apply_damage_at_table", body=m.ApplyDamage(target="eva", damage=5))
    eva = gm("get_character", "eva")
    assert (type(eva), eva.hp) == (m.SpecialSheet, 15)
    again = m.StatelessApplyDamage.from_dict({"target": eva.to_dict(), "damage": 5})
    assert anybody("apply_damage", body=again).characters["eva"].hp == 10
