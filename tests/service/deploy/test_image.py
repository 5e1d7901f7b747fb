"""The Dockerfile and compose.yaml agree with the code. tests/deployment runs the image itself."""

from pathlib import Path

import yaml
from sqlalchemy import make_url

from tapete_service.serving import GRACE_SECONDS
from tests.service.deploy.dockerfile import IMAGE, INSTRUCTIONS, ROOT, SERVING, VARIABLES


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
    assert int(app["stop_grace_period"].removesuffix("s")) > GRACE_SECONDS
    url = make_url(app["environment"]["TAPETE_DATABASE_URL"])
    database = services[url.host]["environment"]
    assert url.username == url.database == database["POSTGRES_USER"]
    assert app["environment"]["PGPASSWORD"] == database["POSTGRES_PASSWORD"]
    assert app["depends_on"][url.host] == {"condition": "service_healthy"}
