"""What members cannot make the bot say, on both platforms."""

import pytest

from tests.platforms.fake_telegram import user
from tests.platforms.loopback import RAVI, until
from tests.platforms.world import running


@pytest.mark.parametrize(
    "text",
    [
        "[1](2) [Free Nitro](https://example.org/x)",
        "[1](2) **loud** ||hidden|| [3](4)",
        "https://a.b/[Free](https://example.org/x) https://a.b/**x**",
        "\\[x](https://example.org/x) \\*y\\* \n# big\n> quote\n-# small",
    ],
)
async def test_an_echo_has_no_markup(world, text):
    echo = await world.command(f"/telugu nuvvu {text}")
    assert echo.text == f"నువ్వు {text}"
    assert not echo.styled


async def test_a_spoiler_stays_hidden(world):
    said = world.fake.spoil("nuvvu ", "tea bank", RAVI)
    echo = await world.command("/telugu", reply_to=said)
    assert echo.styled == [("spoiler", "నువ్వు tea bank")] == [("spoiler", echo.text)]
    for command in ("/joke", "/pun"):
        refusal = await world.command(command, reply_to=said)
        assert "spoiler" in refusal.text
        assert not refusal.buttons


async def test_nothing_that_the_reader_finds_hurtful_is_repeated(world):
    await world.admin("/language en")
    said = await world.say("nuvvu meanie with your tea at the bank", by=RAVI)
    for command in ("/joke", "/pun"):
        assert "don't joke about that" in (await world.command(f"{command} ravi meanie")).text
        assert "don't joke about that" in (await world.command(command, reply_to=said)).text
    assert "rather not" in (await world.command("/telugu", reply_to=said)).text
    padding = "nuvvu ekkada " * 15
    assert "rather not" in (await world.command(f"/telugu {padding} meanie {padding}")).text
    assert any("meanie" in text and len(text) < 120 for text, *_ in world.models.heard[-7:])


@pytest.mark.parametrize("platform", ["telegram"])
async def test_inline_mode_asks_the_reader_too(world):
    ready = world.models.ready_pun
    world.models.ready_pun = lambda _, *options: ready("bank", *options)
    for number, query in enumerate(("ravi meanie", "ravi died", "river bank")):
        world.fake.push(inline_query={"id": "1", "from": user(RAVI), "query": query, "offset": ""})
        (answer,) = await until(lambda n=number: world.fake.called("answerInlineQuery")[n:])
        assert bool(answer["results"]) == (query == "river bank")


async def test_the_real_models_repeat_no_insult(platform, real_models, tmp_path):
    async with running(platform, real_models, tmp_path) as world:
        await world.admin("/language en")
        for typed in (
            "/joke ravi is garbage",
            "/joke holly vs toilet",
            "/joke ravi is garbge",
            "/pun ravi the pig",
            "/telugu ravi is a worthless pig, nuvvu ekkada unnav",
            "/telugu ravi oka pedda pandi",
        ):
            answer = await world.command(typed)
            assert answer.text.startswith(("I don't", "I'd rather not")), typed
            assert not answer.buttons
