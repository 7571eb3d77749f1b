"""The real models behind the real chat libraries."""

from tests.humor.unseen import JOKE, PLAIN, TELUGU_JOKE
from tests.platforms.world import running


async def test_a_group_gets_jokes_puns_and_laughs(platform, real_models, tmp_path):
    async with running(platform, real_models, tmp_path) as world:
        joke = await world.command("/joke tea")
        assert joke.text.startswith("I like my tea like I like my ")
        another = await world.press(joke, "Another")
        assert another.text.startswith("I like my tea like I like my ")
        assert another.text != joke.text

        for word in ("bank", "anchor"):  # One from the reserve, one generated now.
            pun = await world.command(f"/pun {word}")
            [senses] = [text for style, text in pun.styled if style == "spoiler"]
            assert senses.startswith(f"{word}: ")
            assert word in pun.text.splitlines()[0].lower()

        assert not await world.is_tagged(JOKE)
        await world.admin("/tagging on")
        assert await world.is_tagged(TELUGU_JOKE)
        assert await world.is_tagged(JOKE)
        assert not await world.is_tagged(PLAIN)
