"""What members cannot make the bot say, on both platforms."""

import pytest

from tests.platforms.loopback import RAVI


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
