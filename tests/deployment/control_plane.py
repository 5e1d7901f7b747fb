"""Kubernetes without a node: etcd, the API server and the controllers, on loopback."""

import json
import secrets
import subprocess
from contextlib import ExitStack, contextmanager

from tests.support.programs import eventually

# The network is the tests' own, so the usual ports are free.
ETCD, API = "http://127.0.0.1:2379", "https://127.0.0.1:6443"


class Kubectl:
    """Always with the control plane's own configuration, never the user's."""

    def __init__(self, folder):
        self.config = folder / "kubeconfig"
        self._command = ["kubectl", f"--kubeconfig={self.config}", f"--cache-dir={folder}/cache"]

    def attempt(self, *arguments, given=None):
        return subprocess.run([*self._command, *arguments], input=given, capture_output=True, text=True, timeout=120)

    def __call__(self, *arguments, given=None):
        done = self.attempt(*arguments, given=given)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def items(self, kinds, namespace):
        return json.loads(self("get", kinds, "--namespace", namespace, "--output=json"))["items"]


@contextmanager
def control_plane(folder):
    def start(*command):
        process = running.enter_context(subprocess.Popen(command, cwd=folder))
        running.callback(process.kill)
        processes.append(process)

    def is_ready():
        assert [process.args[0] for process in processes if process.poll() is not None] == []
        return kubectl.attempt("get", "--raw=/readyz").returncode == 0

    kubectl, token, processes = Kubectl(folder), secrets.token_hex(), []
    (folder / "tokens.csv").write_text(f"{token},admin,admin,system:masters\n")
    subprocess.run(["openssl", "genrsa", "-out", folder / "accounts.key", "2048"], check=True)
    kubectl("config", "set-cluster", "here", f"--server={API}", f"--certificate-authority={folder}/apiserver.crt")
    kubectl("config", "set-credentials", "admin", f"--token={token}")
    kubectl("config", "set-context", "here", "--cluster=here", "--user=admin")
    kubectl("config", "use-context", "here")
    with ExitStack() as running:
        start("etcd", f"--listen-client-urls={ETCD}", f"--advertise-client-urls={ETCD}")
        start(
            "kube-apiserver",
            f"--etcd-servers={ETCD}",
            "--bind-address=127.0.0.1",
            "--advertise-address=127.0.0.1",
            # It would refuse to publish a loopback address as its endpoint.
            "--endpoint-reconciler-type=none",
            "--service-cluster-ip-range=10.96.0.0/16",
            "--cert-dir=.",
            "--token-auth-file=tokens.csv",
            "--authorization-mode=RBAC",
            f"--service-account-issuer={API}",
            "--service-account-key-file=accounts.key",
            "--service-account-signing-key-file=accounts.key",
        )
        eventually(is_ready, seconds=180)
        start(
            "kube-controller-manager",
            f"--kubeconfig={kubectl.config}",
            "--secure-port=0",
            "--leader-elect=false",
            "--horizontal-pod-autoscaler-sync-period=1s",
            "--controllers=serviceaccount,deployment,replicaset,statefulset,disruption,horizontalpodautoscaling",
        )
        yield kubectl
