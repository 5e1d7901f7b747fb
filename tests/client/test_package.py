"""The client library, as `npm pack` makes it and another project installs it."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.programs import lacking

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
MODULES = ROOT / "node_modules"


def run(*command, cwd, **env):
    done = subprocess.run(command, cwd=cwd, env=os.environ | env, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_packed_library_has_types_and_plays(server, tmp_path):
    if not shutil.which("npm") or not (MODULES / "openapi-typescript").is_dir():
        lacking("Node.js, and `npm ci`")
    run("npm", "pack", "--pack-destination", tmp_path, cwd=ROOT / "clients" / "typescript")
    (package,) = tmp_path.glob("*.tgz")
    (tmp_path / "package.json").write_text('{"type": "module"}')
    # Its one dependency comes from the checkout, so that no registry is asked.
    run(
        "npm",
        "install",
        "--offline",
        "--ignore-scripts",
        "--no-audit",
        package,
        (MODULES / "ws").resolve(),
        cwd=tmp_path,
    )
    for name in ("typed.ts", "playing.js", "gateway.js"):
        source = re.sub(r'"\.\./\.\./clients/.*?"', '"tapete-client"', (HERE / name).read_text(encoding="utf-8"))
        (tmp_path / name).write_text(source, encoding="utf-8")
    manual = re.search(r"```ts\n(.*?)```", (ROOT / "docs" / "client.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    (tmp_path / "manual.ts").write_text(manual.replace("http://127.0.0.1:8000", server.url), encoding="utf-8")

    strictly = ("--strict", "--module", "nodenext", "--target", "es2022", "--skipDefaultLibCheck")
    run(MODULES / ".bin" / "tsc", *strictly, "typed.ts", "manual.ts", cwd=tmp_path)
    assert "wild_card: true" in run("node", "manual.js", cwd=tmp_path)
    assert "# pass 10" in run("node", "--test-reporter=tap", "playing.js", cwd=tmp_path, TAPETE=server.url)
