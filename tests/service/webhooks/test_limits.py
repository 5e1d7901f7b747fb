"""Lengths, rates and retries, without a server."""

from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tapete_service.webhooks.formats import CHANNELS
from tapete_service.webhooks.pacing import RETRY_SECONDS, Rate, asked_wait, back_off
from tapete_service.webhooks.sharing import channel_of

NOW = datetime(2030, 1, 1, tzinfo=UTC)
_RUNS = st.tuples(st.sampled_from(["a", "ñ", "🎲", "&", "@", "\\*", "\\\\", "word ", "\n"]), st.integers(1, 2_500))


@pytest.mark.parametrize("name", CHANNELS)
@settings(max_examples=25)
@given(runs=st.lists(_RUNS, max_size=5))
def test_words_are_cut_to_fit_and_none_is_lost(name, runs):
    channel, text = CHANNELS[name], "".join(unit * times for unit, times in runs)
    pieces = list(channel.pieces(text))
    assert all(piece.strip() and channel.size(piece) <= channel.room for piece in pieces)
    assert "".join("".join(pieces).split()) == "".join(text.split())
    assert not any(piece.startswith("*") for piece in pieces)


def test_retries_go_on_for_three_days_and_then_stop():
    waits = [back_off(failures) for failures in range(1, len(RETRY_SECONDS) + 1)]
    assert waits == sorted(waits)
    assert 3 < sum(waits) / 86_400 < 4
    assert back_off(len(RETRY_SECONDS) + 1) is None


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({"Retry-After": "120"}, 120),
        ({"Retry-After": "Tue, 01 Jan 2030 00:01:00 GMT"}, 60),
        ({"Retry-After": "9" * 400}, 86_400),
        *(({"Retry-After": nonsense}, 0) for nonsense in ("soon", "-5", "nan", "Tue, 01 Jan 2030 00:01:00")),
        ({"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "1.5"}, 1.5),
        ({"X-RateLimit-Remaining": "3", "X-RateLimit-Reset-After": "1.5"}, 0),
    ],
)
def test_a_receiver_is_given_the_time_that_it_asks_for(headers, seconds):
    assert asked_wait(headers, NOW) == seconds


def test_a_rate_allows_its_burst_and_then_one_at_a_time():
    rate, rested_at, now, times = Rate(3, 5), 0, 100, []
    for _ in range(5):
        now += rate.wait(rested_at, now)
        rested_at = rate.spend(rested_at, now)
        times.append(now)
    assert times == [100, 100, 100, 105, 110]


def test_a_channel_is_its_path_but_ntfy_sh_counts_all_its_topics_as_one():
    assert channel_of("https://chat.example/hook/1") == channel_of("https://chat.example/hook/1/?thread_id=7")
    assert channel_of("https://chat.example/hook/1") != channel_of("https://chat.example/hook/2")
    assert channel_of("https://ntfy.sh/ana") == channel_of("https://ntfy.sh/bea")
