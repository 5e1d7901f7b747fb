"""Runs each page's `sh` blocks in one shell. Every line of a `text` block must be in the output of the block before."""

import contextlib
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^```(sh|text|python)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
SEPARATOR = "--- next block ---"

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not (shutil.which("bash") and shutil.which("curl")), reason="needs bash and curl"),
]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def run_blocks(markdown, server, folder):
    commands, expected = [], []
    for language, body in BLOCK.findall(markdown):
        if language == "text":
            expected[-1] += body.splitlines()
        else:
            commands.append(body if language == "sh" else f"python <<'PYTHON'\n{body}PYTHON\n")
            expected.append([])
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"TAPETE": server.url, "PORT": str(free_port()), "PATH": path, "no_proxy": "127.0.0.1"}
    script = "set -e\n" + f"echo; echo '{SEPARATOR}'\n".join(commands)
    with (folder / "output").open("w") as output:
        shell = subprocess.Popen(
            ["bash", "-c", script], cwd=folder, env=env, stdout=output, stderr=output, start_new_session=True
        )
        try:
            shell.wait(180)
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(shell.pid, signal.SIGKILL)
    printed = (folder / "output").read_text(encoding="utf-8")
    assert shell.returncode == 0, printed
    assert any(expected)
    for lines, output in zip(expected, printed.split(SEPARATOR), strict=True):
        assert [line for line in lines if line.strip() not in output] == [], output


@pytest.mark.parametrize("page", sorted((ROOT / "docs" / "tutorials").glob("*.md")), ids=lambda page: page.name)
def test_the_tutorial_runs(page, server, tmp_path):
    run_blocks(page.read_text(encoding="utf-8"), server, tmp_path)


def test_the_readmes_examples_run(server, tmp_path):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    without_set_up = re.sub(r"```sh\n(scripts/uv|pip install).*?```", "", readme, flags=re.DOTALL)
    run_blocks(without_set_up.replace("http://127.0.0.1:8000", server.url), server, tmp_path)
