"""Runs the built image with buildah, which applies the image's user, variables and folder."""

import json
import os
import re
import signal
import subprocess
from contextlib import contextmanager

import httpx

from tests.support.programs import eventually

IMAGE = "tapete"


def buildah(*arguments):
    return subprocess.check_output(["buildah", *arguments], text=True, timeout=300).strip()


class Container:
    """A new container. As under Docker, a new volume starts as a copy of the image's folder, owner included."""

    def __init__(self, volume):
        self.config = json.loads(buildah("inspect", "--type", "image", IMAGE))["Docker"]["config"]
        self.name = buildah("from", "--pull-never", IMAGE)
        self.root = buildah("mount", self.name)
        (folder,) = self.config["Volumes"]
        if not volume.exists():
            subprocess.run(["cp", "--archive", self.root + folder, volume], check=True)
        # Otherwise buildah mounts an anonymous volume there in place of ours.
        buildah("config", "--volume", f"{folder}-", self.name)
        self._run = ["buildah", "run", "--cap-drop", "all", "--volume", f"{volume}:{folder}", self.name, "--"]
        (exposed,) = self.config["ExposedPorts"]
        self.port = int(exposed.removesuffix("/tcp"))

    def run(self, *command):
        return subprocess.run([*self._run, *command], capture_output=True, text=True, timeout=120)

    def check_health(self):
        _, *command = self.config["Healthcheck"]["Test"]
        return self.run(*command)

    @contextmanager
    def serving(self):
        """Runs the image's command. Afterwards `status` is its exit status."""
        with (
            subprocess.Popen([*self._run, *self.config["Cmd"]], stdin=subprocess.DEVNULL) as self._process,
            httpx.Client(base_url=f"http://127.0.0.1:{self.port}", timeout=60, trust_env=False) as self.http,
        ):
            try:
                self.pid = eventually(self._listener)
                try:
                    self.http.get("/readyz").raise_for_status()
                    yield self
                finally:
                    if self._process.poll() is None:
                        self.stop(signal.SIGTERM)
            finally:
                self._process.kill()

    def stop(self, how):
        """Signals the server itself, as an engine does, and not buildah."""
        os.kill(self.pid, how)
        self.status = self._process.wait(timeout=60)

    def _listener(self):
        assert self._process.poll() is None, "the image's command ended"
        sockets = subprocess.check_output(["ss", "-ltnp", f"sport = :{self.port}"], text=True)
        found = re.search(r"pid=(\d+)", sockets)
        return found and int(found[1])
