"""What load balancers and alerts rely on."""

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tapete_service.api.observe import PROBES
from tapete_service.api.problems import STATUS_OF
from tapete_service.feed.frames import Close


@pytest.mark.parametrize("path", PROBES)
def test_a_probe_answers_head_as_it_does_get(server, path):
    head, get = server.http.head(path), server.http.get(path)
    assert (head.status_code, head.headers["content-type"], head.content) == (200, get.headers["content-type"], b"")


def test_a_counter_is_there_before_its_first_count(server):
    """Or else `increase()` misses the first error, which is the one to alert on."""
    samples = [
        one for family in text_string_to_metric_families(server.http.get("/metrics").text) for one in family.samples
    ]

    def counts(name):
        return {sample.labels.get("code"): sample.value for sample in samples if sample.name == name}

    assert counts("tapete_problems_total").keys() == STATUS_OF.keys()
    assert counts("tapete_problems_total")["storage_full"] == counts("tapete_database_failures_total")[None] == 0
    assert counts("tapete_feed_closes_total").keys() == {str(code.value) for code in Close}
