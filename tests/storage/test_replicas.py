"""Games and scheduled posts, with two bots on one PostgreSQL."""

import pytest

from tests.platforms.loopback import MEENA, PRIVATE, RAVI
from tests.platforms.replicas import two_replicas
from tests.platforms.test_game import VOTING, WRITING, after, enter, vote
from tests.platforms.world import FAKES


@pytest.fixture(params=FAKES)
async def both(request, postgres, tmp_path):
    async with two_replicas(request.param, postgres.new_database(), tmp_path) as both:
        yield both


async def test_a_round_is_played_whole_and_once(both):
    opening = await both.command("/game tea")
    if both.fake.name == "discord":
        await enter(both, opening, "cold", RAVI)
    else:
        await both.press(opening, "Send a punchline", RAVI)
        prompt = await both.command(f"/start {both.fake.forms.pop()}", RAVI, PRIVATE)
        await both.ask("cold", RAVI, PRIVATE, reply_to=both.fake.quotable(prompt))
    ballot = await after(both, WRITING)
    assert "Your one vote" in await vote(both, ballot, "cold", MEENA)
    assert "People 1, Navvu 0." in (await after(both, VOTING)).text
    assert len([s for s in both.fake.shown if not s.private and s.room != PRIVATE]) == 3


async def test_a_round_whose_replica_is_gone_says_so(both):
    opening = await both.command("/game tea")
    data = opening.buttons["Send a punchline"]
    gone = f"e:punchline:000000{data.split(':')[2][6:]}"
    assert "restarted" in (await both.outcome(both.fake.press, opening, gone, RAVI)).text


async def test_each_scheduled_post_is_made_once(both):
    await both.posts_at("2031-01-03T08:00Z")
    for command in ("/tagging on", "/daily 9:00 UTC", "/weekly fri 9:00"):
        await both.admin(command)
    await both.say("so funny", RAVI)
    titles = sorted(
        post.text.split("\n")[0] for post in await both.posts_at("2031-01-03T09:00:01Z")
    )
    assert titles == ["Joke of the day", "The best of the week"]
    assert len(both.fake.forwards) == 1
    assert await both.posts_at("2031-01-03T09:01Z") == []
