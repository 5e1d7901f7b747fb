"""A client that offers HTTP/2 over plain http is answered in HTTP/1.1, and its body is read."""

import json
import re
import shutil
import socket
import subprocess
import time
from pathlib import Path

import pytest

from tests.support.programs import lacking

OFFER = "Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABkAAQCAAAAAAIAAAAA\r\n"


def roll(total):
    return json.dumps({"notation": "d100", "faces": {"notation": [total]}})


def request(total, headers=OFFER, *, chunked=False, padding=0, version="1.1"):
    body = roll(total) + " " * padding
    framing = "Transfer-Encoding: chunked" if chunked else f"Content-Length: {len(body)}"
    sent = f"{len(body):x}\r\n{body}\r\n0\r\n\r\n" if chunked else body
    return f"POST /v1/roll HTTP/{version}\r\nHost: tapete\r\n{headers}{framing}\r\n\r\n{sent}".encode()


def answers(server, *pieces):
    """Everything that the server sends until it closes."""
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for piece in pieces:
            connection.sendall(piece)
            time.sleep(0.001)
        return connection.makefile("rb").read().decode()


def totals(text):
    return [json.JSONDecoder().raw_decode(body)[0]["result"]["total"] for body in re.split(r"\r\n\r\n(?=\{)", text)[1:]]


def run(program, *arguments):
    command = [shutil.which(program) or lacking(f"`{program}` on the PATH"), *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout


LAST = request(99, "Connection: close\r\n")


@pytest.mark.parametrize("chunked", [False, True])
def test_the_body_is_read_however_it_is_cut_up(server, chunked):
    sent = request(7, chunked=chunked)
    assert totals(answers(server, sent, LAST)) == [7, 99]
    assert totals(answers(server, *(sent[at : at + 3] for at in range(0, len(sent), 3)), LAST)) == [7, 99]
    assert totals(answers(server, request(7, chunked=chunked, padding=900_000), LAST)) == [7, 99]


def test_pipelined_offers_are_answered_in_order(server):
    sent = [request(total, chunked=total % 2) for total in range(1, 21)]
    assert totals(answers(server, b"".join(sent) + LAST)) == [*range(1, 21), 99]


def test_any_protocol_may_be_offered_on_a_connection_that_then_closes(server):
    assert totals(answers(server, request(7, "Connection: upgrade, close\r\nUpgrade: TLS/1.2\r\n"))) == [7]
    assert totals(answers(server, request(7, version="1.0"))) == [7]


def test_a_body_is_never_taken_for_a_request(server):
    head = f"POST /v1/roll HTTP/1.1\r\nHost: tapete\r\n{OFFER}Content-Length: {len(request(7))}\r\n\r\n"
    assert re.findall(r"HTTP/1.1 (\d+)", answers(server, head.encode(), request(7), LAST)) == ["422", "200"]


def test_broken_chunks_after_an_offer_are_refused(server):
    assert answers(server, request(7, chunked=True).replace(b"\r\n0\r\n", b"\r\nzz\r\n")).startswith("HTTP/1.1 400")


@pytest.mark.parametrize("header", ["Accept: */*", "Transfer-Encoding: chunked", "Expect: 100-continue"])
def test_curl_posts_with_http2(server, header):
    options = ["--silent", "--noproxy", "*", "--http2", "--expect100-timeout", "200", "--header", header]
    assert json.loads(run("curl", *options, "--data", roll(7), f"{server.url}/v1/roll"))["result"]["total"] == 7


@pytest.mark.slow
def test_javas_standard_client_posts(server):
    quick_start = "-XX:TieredStopAtLevel=1"
    replies = run("java", quick_start, Path(__file__).with_name("Roll.java"), f"{server.url}/v1/roll", roll(7))
    assert [json.loads(reply)["result"]["total"] for reply in replies.splitlines()] == [7] * 4
