"""A real API server takes the manifests and admits their pods, and refuses wrong ones."""

from pathlib import Path

import pytest

from tests.deployment.control_plane import control_plane
from tests.support.programs import eventually

K8S = Path(__file__).parents[2] / "k8s"
APPLY = ("apply", "--server-side", "--validate=strict", "--warnings-as-errors")
ENFORCE = "pod-security.kubernetes.io/enforce"


@pytest.fixture(scope="module")
def kubectl(tmp_path_factory):
    with control_plane(tmp_path_factory.mktemp("kubernetes")) as client:
        yield client


@pytest.fixture
def namespace(kubectl):
    """A new one, at the restricted level."""
    given = "{apiVersion: v1, kind: Namespace, metadata: {generateName: check-}}"
    name = kubectl("create", "--filename=-", "--output=jsonpath={.metadata.name}", given=f"---\n{given}")
    kubectl("label", "namespace", name, f"{ENFORCE}=restricted")
    return name


def admitted(kubectl, namespace, count):
    """The images of the pods, once the controllers have made that many."""
    pods = eventually(lambda: len(found := kubectl.items("pods", namespace)) == count and found)
    return sorted(pod["spec"]["containers"][0]["image"].partition(":")[0] for pod in pods)


def base_with(kubectl, right, wrong):
    rendered = kubectl("kustomize", K8S / "base")
    assert right in rendered
    return rendered.replace(right, wrong)


def test_the_base_is_applied_and_its_pods_are_admitted(kubectl, namespace):
    kubectl(*APPLY, "--namespace", namespace, "--kustomize", K8S / "base")
    assert len(kubectl.items("deployment,service,ingress,poddisruptionbudget,horizontalpodautoscaler", namespace)) == 5
    assert admitted(kubectl, namespace, 2) == ["tapete", "tapete"]
    assert eventually(lambda: kubectl.items("poddisruptionbudget", namespace)[0]["status"]["expectedPods"] == 2)


@pytest.mark.parametrize("apply", [APPLY, ("apply",)], ids=["on the server", "on the client"])
def test_applying_again_keeps_the_replicas_that_were_scaled_to(kubectl, namespace, apply):
    kubectl(*apply, "--namespace", namespace, "--kustomize", K8S / "base")
    admitted(kubectl, namespace, 2)
    kubectl("scale", "deployment/tapete", "--namespace", namespace, "--replicas=5")
    kubectl(*apply, "--namespace", namespace, "--kustomize", K8S / "base")
    assert kubectl.items("deployments", namespace)[0]["spec"]["replicas"] == 5


def test_the_trial_is_applied_and_its_pods_are_admitted(kubectl):
    kubectl(*APPLY, "--kustomize", K8S / "overlays/trial")
    assert "tapete-trial" in kubectl("get", "namespaces", f"--selector={ENFORCE}=restricted")
    assert admitted(kubectl, "tapete-trial", 3) == ["postgres", "tapete", "tapete"]
    assert len(kubectl.items("persistentvolumeclaims", "tapete-trial")) == 1
    assert kubectl.items("ingress", "tapete-trial") == []


@pytest.mark.parametrize(
    ("right", "wrong", "reason"),
    [
        ("readinessProbe:", "readynessProbe:", "readynessProbe: field not declared in schema"),
        ('value: "9000"', "value: 9000", "expected string"),
        ("memory: 2Gi", "memory: 2Mi", "must be less than or equal to memory limit"),
    ],
    ids=["an unknown field", "a number for a string", "a request above its limit"],
)
def test_a_wrong_manifest_is_refused(kubectl, namespace, right, wrong, reason):
    done = kubectl.attempt(*APPLY, "--namespace", namespace, "--filename=-", given=base_with(kubectl, right, wrong))
    assert (done.returncode, reason in done.stderr) == (1, True), done.stderr
    assert kubectl.items("deployments", namespace) == []


def test_a_pod_that_could_gain_privileges_is_refused(kubectl, namespace):
    wrong = base_with(kubectl, "allowPrivilegeEscalation: false", "allowPrivilegeEscalation: true")
    done = kubectl.attempt(*APPLY, "--namespace", namespace, "--filename=-", given=wrong)
    assert (done.returncode, 'would violate PodSecurity "restricted' in done.stderr) == (1, True), done.stderr
    # A Deployment only draws a warning. It is its pods that are refused.
    eventually(lambda: "forbidden: violates PodSecurity" in str(kubectl.items("replicasets", namespace)))
    assert kubectl.items("pods", namespace) == []
