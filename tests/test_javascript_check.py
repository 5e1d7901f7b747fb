"""`npm run check` holds a new JavaScript file to its rules, and leaves the listed ones alone."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.programs import lacking

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]
WEB = "service/tapete_service/web"
TOOLING = (".gitignore", "package.json", "biome.jsonc", "tsconfig.json", "tsconfig.page.json", "scripts/check-types.js")
CLIENT = (
    "clients/typescript/generate.js",
    "clients/typescript/.gitignore",
    "openapi/openapi.json",
    "openapi/asyncapi.json",
)
CLIENT += tuple(str(file.relative_to(ROOT)) for file in (ROOT / "clients/typescript/src").rglob("*.*"))
UNCHECKED = re.findall(r'"!(.+)"', (ROOT / "biome.jsonc").read_text())
GOOD_VIEW = """\
import { html, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { Button } from "../parts/controls.js";
import { h } from "../vendor/preact.js";

/** @param {{ first: number }} props */
export function Counter({ first }) {
  const [count, setCount] = useState(first);
  return html`<${Button} onClick=${() => setCount(count + 1)}>${h("b", null, t(document.title))}<//>`;
}
"""


@pytest.fixture
def checkout(tmp_path):
    """A copy with the tooling and the listed files, so that what is planted reaches no other test."""
    if not shutil.which("npm") or not (ROOT / "node_modules").is_dir():
        lacking("Node.js, and `npm ci`")
    for name in (*TOOLING, *CLIENT, *UNCHECKED):
        plant(tmp_path, {name: (ROOT / name).read_text(encoding="utf-8")})
    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")
    subprocess.run(["git", "init", "--quiet"], cwd=tmp_path, check=True)
    return tmp_path


def plant(checkout, sources):
    for name, source in sources.items():
        (checkout / name).parent.mkdir(parents=True, exist_ok=True)
        (checkout / name).write_text(source, encoding="utf-8", newline="\n")


def npm(checkout, script):
    return subprocess.run(["npm", "run", "--silent", script], cwd=checkout, capture_output=True, encoding="utf-8")


def complaints(checkout):
    done = npm(checkout, "check")
    assert done.returncode == 1, done.stdout + done.stderr
    return done.stderr


def test_a_badly_formatted_file_fails_and_passes_once_formatted_though_it_imports_unchecked_ones(checkout):
    view = f"{WEB}/views/planted.js"
    plant(checkout, {view: GOOD_VIEW.replace('"', "'")})
    assert f"{view} format" in complaints(checkout)

    assert npm(checkout, "format").returncode == 0
    assert (checkout / view).read_text() == GOOD_VIEW
    assert [
        name for name in UNCHECKED if (checkout / name).read_text("utf-8") != (ROOT / name).read_text("utf-8")
    ] == []
    done = npm(checkout, "check")
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_file_fails_for_what_the_linter_only_warns_of(checkout):
    plant(checkout, {".anywhere/planted.mjs": "const unused = 1;\n"})
    assert ".anywhere/planted.mjs:1:7 lint/correctness/noUnusedVariables" in complaints(checkout)


def test_each_ill_typed_file_fails_wherever_it_is_and_no_other_is_blamed(checkout):
    errors = {
        f"{WEB}/views/untyped.js": (GOOD_VIEW.replace("/** @param {{ first: number }} props */\n", ""), "TS7031"),
        f"{WEB}/misnamed.js": ('export { nothing } from "./core/html.js";\n', "TS2305"),
        f"{WEB}/not-for-browsers.js": ("export const folder = process.cwd();\n", "TS2591"),
        "root.mjs": ('export const half = Math.floor("one");\n', "TS2345"),
        ".hidden/script.cjs": ('require("node:fs").readFileSync(true);\n', "TS2769"),
        "examples/new/typed.ts": ("export const name: string = null;\n", "TS2322"),
    }
    plant(checkout, {name: source for name, (source, _) in errors.items()})
    found = re.findall(r"^(\S+)\(\d+,\d+\): error (TS\d+)", complaints(checkout), re.MULTILINE)
    assert dict(found) == {name: code for name, (_, code) in errors.items()}
