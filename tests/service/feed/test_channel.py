import asyncio

from tapete_engine.table.events.table import CounterSet
from tapete_engine.table.seats import REFEREE
from tapete_service.feed.channel import TAIL, Channel
from tapete_service.feed.fanout import Follower


def events(count):
    return [CounterSet(seq=seq, name="warp", value=seq) for seq in range(1, count + 1)]


async def followed(channel, *sends):
    followers = [Follower(send, REFEREE, channel.head, asyncio.get_running_loop().time()) for send in sends]
    tasks = [asyncio.create_task(channel.follow(follower, 60)) for follower in followers]
    await asyncio.sleep(0)
    return followers, tasks


def test_a_burst_for_a_crowd_lets_other_work_run_between():
    async def frames_between_turns():
        sent, counts = [], []

        async def send(frame):
            sent.append(frame)

        channel = Channel(0)
        _, _tasks = await followed(channel, *[send] * 100)
        channel.extend(events(200))
        while sum(counts) < 100 * 200:
            await asyncio.sleep(0)
            counts.append(len(sent) - sum(counts))
        return counts

    assert max(asyncio.run(frames_between_turns())) == 600


def test_a_socket_that_would_block_is_released_at_its_cursor_and_the_next_is_served():
    async def cursors():
        async def blocks_at_the_third(frame):
            if '"seq":3' in frame["text"]:
                await asyncio.Event().wait()

        async def reads(_):
            pass

        channel = Channel(0)
        followers, (slow, _) = await followed(channel, blocks_at_the_third, reads)
        channel.extend(events(5))
        await slow
        return [(follower.cursor, follower.released.done()) for follower in followers]

    assert asyncio.run(cursors()) == [(2, True), (5, False)]


def test_a_socket_is_released_when_more_comes_than_the_tail_holds():
    async def cursor():
        channel = Channel(0)
        (follower,), (task,) = await followed(channel, None)
        channel.extend(events(TAIL + 1))
        await task
        return follower.cursor

    assert asyncio.run(cursor()) == 0
