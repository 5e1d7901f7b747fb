"""The Dockerfile and compose.yaml agree with the code. tests/deployment runs the image itself."""

import json
import shutil
import subprocess
from pathlib import Path

import yaml
from sqlalchemy import make_url

from tapete_service.serving import GRACE_SECONDS
from tests.service.deploy.dockerfile import IMAGE, INSTRUCTIONS, ROOT, SERVING, VARIABLES
from tests.support.programs import environment, lacking


def test_the_build_context_is_exactly_what_is_copied():
    copies = [rest.split()[:-1] for word, rest in INSTRUCTIONS if word == "COPY" and "--from" not in rest]
    sources = {source for copy in copies for source in copy}
    patterns = (ROOT / ".dockerignore").read_text().splitlines()
    assert "*" in patterns
    assert sources == {pattern[1:] for pattern in patterns if pattern.startswith("!")}
    assert all((ROOT / source).exists() for source in sources)


def test_the_image_serves_its_exposed_port_from_its_volume_and_not_as_root():
    assert len({rest.split()[0] for word, rest in INSTRUCTIONS if word == "FROM"}) == 1
    assert (SERVING.host, SERVING.port) == ("0.0.0.0", int(IMAGE["EXPOSE"]))
    assert int(IMAGE["USER"].split(":")[0]) > 0
    variables = dict(pair.split("=") for pair in IMAGE["ENV"].split())
    assert variables.keys() - {"PATH"} <= VARIABLES
    assert Path(make_url(variables["TAPETE_DATABASE_URL"]).database).parent == Path(IMAGE["VOLUME"])


def test_compose_points_the_image_at_its_postgresql():
    services = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]
    app = services["tapete"]
    assert app["environment"].keys() - {"PGPASSWORD"} <= VARIABLES
    assert [port.rpartition(":")[2] for port in app["ports"]] == [str(SERVING.port)]
    assert (app["read_only"], app["tmpfs"]) == (True, ["/tmp"])
    assert int(app["stop_grace_period"].removesuffix("s")) > GRACE_SECONDS
    url = make_url(app["environment"]["TAPETE_DATABASE_URL"])
    database = services[url.host]["environment"]
    assert url.username == url.database == database["POSTGRES_USER"]
    assert app["environment"]["PGPASSWORD"] == database["POSTGRES_PASSWORD"]
    assert app["depends_on"][url.host] == {"condition": "service_healthy"}


def composed(folder, **from_the_shell):
    """The server's variables, as Compose itself works them out. That takes no Docker engine."""
    shutil.copy(ROOT / "compose.yaml", folder)
    command = [shutil.which("docker-compose") or lacking("`docker-compose` on the PATH"), "config", "--format=json"]
    run = subprocess.run(command, cwd=folder, env=environment() | from_the_shell, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)["services"]["tapete"]["environment"]


def test_compose_passes_on_every_setting_in_its_env_file_but_keeps_its_database(tmp_path):
    given = {name: name.lower() for name in (*VARIABLES, "POSTGRES_PASSWORD")}
    (tmp_path / ".env").write_text("".join(f"{name}={value}\n" for name, value in given.items()))
    passed = composed(tmp_path)
    assert {name for name in given if passed[name] != given[name]} == {"TAPETE_DATABASE_URL"}


def test_compose_needs_no_env_file(tmp_path):
    assert composed(tmp_path, POSTGRES_PASSWORD="p", TAPETE_ADMIN_TOKEN="t")["TAPETE_ADMIN_TOKEN"] == "t"
