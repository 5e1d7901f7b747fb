"""The manifests render, are valid, and agree with each other and with the code."""

import base64
import shutil
import subprocess
from functools import cache
from importlib.metadata import version

import pytest
import yaml
from kubernetes_validate import validate
from kubernetes_validate.utils import ValidationError, latest_version
from sqlalchemy import make_url

from tapete_service.serving import GRACE_SECONDS
from tapete_service.settings import Settings
from tests.service.deploy.dockerfile import IMAGE, ROOT, SERVING, VARIABLES
from tests.support.programs import lacking
from tests.support.server import ok

FOLDERS = ("base", "overlays/trial", "overlays/gateway")


@cache
def rendered(folder):
    if shutil.which("kustomize"):
        command = ["kustomize", "build"]
    else:
        command = [shutil.which("kubectl") or lacking("kustomize or kubectl"), "kustomize"]
    run = subprocess.run([*command, ROOT / "k8s" / folder], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return list(yaml.safe_load_all(run.stdout))


def find(kind, name="tapete", folder="base"):
    (found,) = [it for it in rendered(folder) if (it["kind"], it["metadata"]["name"]) == (kind, name)]
    return found


def pods(folder):
    return [it["spec"]["template"] for it in rendered(folder) if "template" in it.get("spec", {})]


def ports(pod):
    return {port["name"]: port["containerPort"] for one in pod["spec"]["containers"] for port in one["ports"]}


@pytest.fixture
def pod():
    return find("Deployment")["spec"]["template"]


@pytest.fixture
def container(pod):
    return pod["spec"]["containers"][0]


@pytest.mark.parametrize("kubernetes", ["1.30", latest_version()])
def test_every_resource_is_strictly_valid(kubernetes):
    for resource in [resource for folder in FOLDERS for resource in rendered(folder)]:
        # A route is a custom resource, whose schema does not come with Kubernetes.
        if resource["kind"] != "HTTPRoute":
            validate(resource, kubernetes, strict=True)
    with pytest.raises(ValidationError):
        validate({**find("Service"), "spec": {"selectors": {}}}, kubernetes, strict=True)


@pytest.mark.parametrize("folder", FOLDERS)
def test_each_selector_picks_one_kind_of_pod_and_each_service_one_of_its_ports(folder):
    selecting = [it for it in rendered(folder) if "selector" in it.get("spec", {})]
    assert len(selecting) >= 3
    for resource in selecting:
        selector = resource["spec"]["selector"]
        labels = selector.get("matchLabels", selector)
        (pod,) = [pod for pod in pods(folder) if labels.items() <= pod["metadata"]["labels"].items()]
        assert pod["spec"]["containers"][0]["name"] == resource["metadata"]["name"]
        assert {port["targetPort"] for port in resource["spec"].get("ports", ())} <= ports(pod).keys()


def test_the_ingress_reaches_the_images_port_and_lets_feeds_and_restores_through(pod):
    ingress, settings = find("Ingress"), Settings.model_construct()
    backend = ingress["spec"]["rules"][0]["http"]["paths"][0]["backend"]["service"]
    (port,) = [it for it in find("Service", backend["name"])["spec"]["ports"] if it["name"] == backend["port"]["name"]]
    assert ports(pod)[port["targetPort"]] == SERVING.port
    nginx = {name.rpartition("/")[2]: value for name, value in ingress["metadata"]["annotations"].items()}
    assert int(nginx["proxy-read-timeout"]) > settings.feed_heartbeat_seconds
    assert int(nginx["proxy-body-size"].removesuffix("m")) * 2**20 >= settings.max_restore_bytes


def test_the_gateways_route_takes_the_place_of_the_ingress_and_cuts_no_feed_short(pod):
    gateway = "overlays/gateway"
    (rule,) = find("HTTPRoute", folder=gateway)["spec"]["rules"]
    (backend,) = rule["backendRefs"]
    (port,) = [it for it in find("Service", backend["name"], gateway)["spec"]["ports"] if it["port"] == backend["port"]]
    assert (ports(pod)[port["targetPort"]], port["appProtocol"]) == (SERVING.port, "kubernetes.io/ws")
    assert (rule["matches"], rule["timeouts"]) == ([{"path": {"type": "PathPrefix", "value": "/"}}], {"request": "0s"})
    assert "Ingress" not in {resource["kind"] for resource in rendered(gateway)}


def test_the_probes_ask_for_what_the_server_answers(server, pod, container):
    for probe, path in (("startupProbe", "/healthz"), ("livenessProbe", "/healthz"), ("readinessProbe", "/readyz")):
        request = container[probe]["httpGet"]
        assert (request["path"], ports(pod)[request["port"]]) == (path, SERVING.port)
        ok(server.http.get(path))


def test_the_variables_are_settings_that_the_server_accepts(pod, container, monkeypatch):
    assert {variable["name"] for variable in container["env"]} <= VARIABLES
    secret = {variable["name"] for variable in container["env"] if "valueFrom" in variable}
    assert secret == {"TAPETE_DATABASE_URL", "TAPETE_ADMIN_TOKEN"}
    for variable in container["env"]:
        monkeypatch.setenv(variable["name"], variable.get("value", "secret"))
    assert Settings().metrics_port == ports(pod)["metrics"] == int(pod["metadata"]["annotations"]["prometheus.io/port"])


def test_the_pod_fits_the_image_and_has_time_to_stop(pod, container):
    assert container["image"] == f"tapete:{version('tapete')}"
    assert "{runAsUser}:{runAsGroup}".format(**pod["spec"]["securityContext"]) == IMAGE["USER"]
    pause = int(container["lifecycle"]["preStop"]["exec"]["command"][1])
    assert pod["spec"]["terminationGracePeriodSeconds"] > pause + GRACE_SECONDS


def test_there_are_never_fewer_than_two_replicas_nor_more_than_postgresql_admits():
    scaling = find("HorizontalPodAutoscaler")["spec"]
    deployment = find(scaling["scaleTargetRef"]["kind"], scaling["scaleTargetRef"]["name"])["spec"]
    assert "replicas" not in deployment
    assert scaling["minReplicas"] >= 2
    most = scaling["maxReplicas"] + deployment["strategy"]["rollingUpdate"]["maxSurge"]
    assert most * (Settings.model_construct().database_connections + 1) < 97


def test_every_pod_meets_the_restricted_standard_and_has_resources():
    for pod in pods("overlays/trial"):
        context = pod["spec"]["securityContext"]
        assert (context["runAsNonRoot"], context["seccompProfile"]) == (True, {"type": "RuntimeDefault"})
        for container in pod["spec"]["containers"]:
            assert container["securityContext"] == {
                "allowPrivilegeEscalation": False,
                "readOnlyRootFilesystem": True,
                "capabilities": {"drop": ["ALL"]},
            }
            assert "/tmp" in [mount["mountPath"] for mount in container["volumeMounts"]]
            assert container["resources"].keys() == {"requests", "limits"}


def test_the_trials_secret_leads_to_its_postgresql_and_nothing_is_published():
    def value(variable):
        if "value" in variable:
            return variable["value"]
        source = variable["valueFrom"]["secretKeyRef"]
        return base64.b64decode(find("Secret", source["name"], trial)["data"][source["key"]]).decode()

    trial = "overlays/trial"
    given = {it["name"]: value(it) for pod in pods(trial) for it in pod["spec"]["containers"][0]["env"]}
    url = make_url(given["TAPETE_DATABASE_URL"])
    assert url.username == url.database == given["POSTGRES_USER"]
    assert url.password == given["POSTGRES_PASSWORD"]
    assert find("Service", url.host, trial)["spec"]["ports"][0]["port"] == url.port
    assert "Ingress" not in {resource["kind"] for resource in rendered(trial)}
