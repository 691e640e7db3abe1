"""A bare client in this process, against the stand-in's limits.

These fail if a later discord.py changes the private parts that `bot.delivery.buckets` relies on.
"""

import asyncio
from math import inf

import pytest
from discord import ChannelType, Client, HTTPException, Intents, RateLimited, Webhook

from bot.delivery import buckets
from bot.delivery.rate_limits import keep_to_rate_limits
from tests.loopback.limits import GLOBAL
from tests.loopback.rest import TOKEN


@pytest.fixture
async def client(aimed):
    async with Client(intents=Intents(guilds=True)) as client:
        keep_to_rate_limits(client)
        await client.login(TOKEN)
        yield client


@pytest.fixture
def limits(discord):
    return discord.rest.limits


async def make_threads(client, place, count):
    """All at once. Each result is a thread or an error."""
    parent = await client.fetch_channel(place.id)
    making = [parent.create_thread(name="A game", type=ChannelType.public_thread) for _ in range(count)]
    return await asyncio.gather(*making, return_exceptions=True)


async def test_a_window_of_minutes_serves_all_its_requests_and_then_raises(discord, channel, client, limits):
    limits.rates["create_thread"] = (8, 300)
    results = [*await make_threads(client, channel, 1), *await make_threads(client, channel, 9)]
    assert [isinstance(result, RateLimited) for result in results] == [False] * 8 + [True] * 2
    assert buckets.LONGEST_WAIT < results[-1].retry_after <= 300
    assert len(discord.threads(channel)) == 8
    assert not limits.refusals


async def test_one_channels_spent_bucket_leaves_another_channels_alone(discord, channel, client, limits):
    limits.rates["create_thread"] = (1, 300)
    other = discord.new_channel(channel.guild_id)
    for place in (channel, other):
        await make_threads(client, place, 2)
    assert [len(discord.threads(place)) for place in (channel, other)] == [1, 1]


async def test_a_short_window_is_waited_for_without_being_refused(channel, client, limits):
    limits.rates["send"] = (3, 0.2)
    await asyncio.gather(*(client.get_partial_messageable(channel.id).send(str(n)) for n in range(10)))
    assert [message["content"] for message in channel.public()] == list("0123456789")
    assert not limits.refusals


async def test_a_long_refusal_raises_and_a_short_one_is_waited_for(discord, channel, client):
    sender = client.get_partial_messageable(channel.id)
    discord.fail("POST", "/channels/*", 429, retry_after=25)
    with pytest.raises(RateLimited) as raised:
        await sender.send("first")
    discord.fail("POST", "/channels/*", 429, retry_after=0.05)
    await sender.send("second")
    assert (raised.value.retry_after, len(channel.public())) == (25, 1)


@pytest.mark.parametrize("retry_after", [0.05, 600])
async def test_too_many_edits_is_raised_at_once_with_its_code(discord, channel, client, retry_after):
    message = await client.get_partial_messageable(channel.id).send("A board")
    refusal = discord.fail("PATCH", "/channels/*", 429, 30046, times=inf, retry_after=retry_after)
    with pytest.raises(HTTPException) as raised:
        await message.edit(content="A later board")
    assert (raised.value.status, raised.value.code, refusal.hits) == (429, 30046, 1)


async def test_a_follow_up_does_not_sleep_through_a_long_refusal(discord, client):
    discord.fail("POST", "/webhooks/*", 429, retry_after=600)
    with pytest.raises(RateLimited):
        await Webhook.partial(77, "token", client=client).send("An answer")


async def test_once_the_global_limit_is_met_requests_keep_under_it(discord, channel, client, limits):
    places = [discord.new_channel(channel.guild_id) for _ in range(160)]

    async def send_to_each(some):
        for place in some:
            await client.get_partial_messageable(place.id).send("A board")

    await asyncio.gather(*(send_to_each(places[lane::8]) for lane in range(8)))
    assert all(place.public() for place in places)
    assert limits.refusals[GLOBAL] <= 16  # Unpaced, each lane is refused in each second: 24 times.


async def test_a_long_global_refusal_stops_every_request_but_answers(discord, channel, client, limits):
    exchange = await discord.slash(discord.new_id(), channel, "board")
    exchange.acknowledge(5)
    limits.rates[GLOBAL] = (0, 600)
    limits.forget()
    for _ in range(3):
        with pytest.raises(RateLimited):
            await client.get_partial_messageable(channel.id).send("A board")
    await Webhook.partial(77, exchange.event["token"], client=client).send("An answer")
    assert (limits.refusals[GLOBAL], len(exchange.shown)) == (1, 1)


async def test_buckets_are_forgotten_once_they_limit_nothing(discord, channel, client, limits, monkeypatch):
    monkeypatch.setattr(buckets, "_SECONDS_BETWEEN_SWEEPS", 0)
    limits.rates["create_thread"] = (1, 300)
    await make_threads(client, channel, 1)
    for _ in range(10):
        await client.get_partial_messageable(discord.new_channel(channel.guild_id).id).send("A board")
    assert len(client.http._buckets) <= 3
    assert isinstance((await make_threads(client, channel, 1))[0], RateLimited)
    assert not limits.refusals
