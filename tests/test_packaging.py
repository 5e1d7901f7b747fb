"""An installed copy serves, away from the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]
UV = os.environ.get("UV") or shutil.which("uv")


def uv(*arguments, cwd):
    subprocess.run([UV, *map(str, arguments), "--quiet"], cwd=cwd, check=True)


@pytest.mark.skipif(not UV, reason="needs uv")
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_serves_on_sqlite_with_no_set_up(source, tmp_path):
    if source == "wheel":
        uv("build", "--wheel", "--out-dir", tmp_path, cwd=ROOT)
        (package,) = tmp_path.glob("*.whl")
    elif (ROOT / ".git").exists():
        package = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("this is not a git checkout")
    uv("venv", "--python", sys.executable, "venv", cwd=tmp_path)
    uv("pip", "install", "--python", "venv", package, cwd=tmp_path)
    command = [
        shutil.which("tapete", path=os.pathsep.join(str(tmp_path / "venv" / name) for name in ("bin", "Scripts")))
    ]
    with subprocess.Popen(
        [*command, "serve", "--port", "0"], cwd=tmp_path, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            with httpx.Client(base_url=server.stdout.readline().split()[-1], trust_env=False, timeout=60) as client:
                assert client.post("/v1/tables", json={}).status_code == 201
                assert client.post("/v1/roll", json={"notation": "d6"}).json()["text"]
                assert client.get("/openapi.json").json()["paths"]
                for name in ("docs", "web/client/index.js", "web/client/vendor/fast-json-patch.js"):
                    assert client.get(f"/{name}").status_code == 200
        finally:
            server.terminate()
    assert (tmp_path / "tapete.db").exists()
