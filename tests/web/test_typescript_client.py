import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.programs import lacking

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "typescript"


def npm(folder, *arguments):
    return subprocess.run(["npm", "run", "--silent", *arguments], cwd=folder, capture_output=True, text=True)


@pytest.fixture
def example(tmp_path):
    """A copy, so that the checkout gains no generated files."""
    if not shutil.which("npm") or not (EXAMPLE / "node_modules").is_dir():
        lacking("Node.js, and `npm ci` in examples/typescript")
    copy = tmp_path / "examples" / "typescript"
    shutil.copytree(EXAMPLE, copy, ignore=shutil.ignore_patterns("node_modules", "dist", "tapete.d.ts"))
    (copy / "node_modules").symlink_to(EXAMPLE / "node_modules")
    (tmp_path / "openapi").symlink_to(ROOT / "openapi")
    return copy


def test_a_generated_client_type_checks_and_plays(example, server):
    for step in (["generate"], ["build"], ["start", "--", server.url]):
        done = npm(example, *step)
        assert done.returncode == 0, done.stdout + done.stderr
    assert "Eva spends a Benny to Soak" in done.stdout
    assert re.search(r"Soak total: \d+", done.stdout)

    source = example / "example.ts"
    source.write_text(source.read_text().replace('role: "player"', 'role: "dragon"'))
    assert '"dragon"' in npm(example, "build").stdout
