"""/game, on both platforms."""

import re

import pytest

from tests.core.scripted import TOPICS
from tests.platforms.loopback import ADMIN, ASHA, ELSEWHERE, MEENA, PRIVATE, RAVI, Shown, until
from tests.platforms.test_group_features import stored

WRITING, VOTING = 120, 60


async def open_form(world, opening, by):
    """Returns what sends the form's answer."""
    assert (
        await world.outcome(world.fake.press, opening, next(iter(opening.buttons.values())), by)
        is None
    )
    form = world.fake.forms.pop()
    if world.fake.name == "discord":
        return lambda text: world.outcome(world.fake.submit, form, text, by)
    await world.command(f"/start {form}", by, PRIVATE)
    return lambda text: world.ask(text, by, PRIVATE)


async def enter(world, opening, text, by):
    answer = await (await open_form(world, opening, by))(text)
    assert answer.private or answer.room == PRIVATE
    return answer.text


async def after(world, seconds):
    before = len(world.fake.shown)
    await world.wait(seconds)
    return world.fake.shown[-1] if world.fake.shown[before:] else None


async def vote(world, ballot, entry, by):
    answer = await world.press(ballot, re.search(rf"(\d+)\) {entry}", ballot.text)[1], by)
    assert answer.private
    return answer.text


async def test_a_round_is_played_unsigned_and_scored_across_a_restart(world):
    opening = await world.command("/game tea")
    assert opening.text.startswith("I like my tea like I like my revenge: ___")
    assert "under way" in (await world.command("/game", RAVI)).text
    await enter(world, opening, "first thought", ASHA)
    assert "Got it" in await enter(world, opening, "Served **COLD**!", ASHA)
    await enter(world, opening, "long brewing", RAVI)
    ballot = await after(world, WRITING)
    entries = sorted(re.findall(r"\d\) (.*)", ballot.text))
    assert entries == ["long brewing", "served **cold**", "sweet"]
    assert not re.search("Asha|Ravi", ballot.text)
    assert "yours" in await vote(world, ballot, "served", ASHA)
    for entry, by in (("sweet", RAVI), ("served", RAVI), ("served", RAVI), ("served", MEENA)):
        assert "Your one vote" in await vote(world, ballot, entry, by)
    await vote(world, ballot, "sweet", ASHA)
    result = await after(world, VOTING)
    assert result.text.splitlines()[1:] == [
        "2 🗳 · served **cold** · Asha",
        "1 🗳 · sweet · Navvu",
        "0 🗳 · long brewing · Ravi",
        "",
        "You beat me. People 1, Navvu 0.",
    ]
    assert not result.pings
    assert "is over" in await vote(world, ballot, "sweet", ADMIN)
    assert not re.search("cold|brewing", stored(world))

    await world.restart()
    opening = await world.press(result, "Play again", RAVI)
    await enter(world, opening, "the only entry", MEENA)
    assert "Only an admin, or" in (await world.press(opening, "Vote now", MEENA)).text
    ballot = await world.press(opening, "Vote now", RAVI)
    assert "no longer" in (await world.press(opening, "Vote now", RAVI)).text
    await vote(world, ballot, "(?!the only)", MEENA)
    assert "People 1, Navvu 1." in (await world.press(ballot, "Show the result", ADMIN)).text
    assert await after(world, WRITING + VOTING) is None


async def test_a_round_without_entries_or_votes_scores_nothing(world):
    await world.command("/game tea")
    assert "Nobody sent a punchline. Mine was: sweet" in (await after(world, WRITING)).text
    opening = await world.ask("navvu, let's play a game about tea")
    late = await open_form(world, opening, RAVI)
    await enter(world, opening, "alone", ASHA)
    await after(world, WRITING - 10)
    await world.press(opening, "Vote now")
    assert "Too late" in (await late("just a moment")).text
    assert "It's a draw. People 0, Navvu 0." in (await after(world, VOTING)).text


async def test_entries_pass_the_guards(world):
    await world.admin("/settings block exam")
    opening = await world.command("/game tea")
    send = await open_form(world, opening, RAVI)
    for text, refusal in (
        ("like Exams", "blocked"),
        ("darn hot", "rather not"),
        ("for a meanie", "rather not"),
        ("my dad died", "rather not"),
        ("very unwell", "rather not"),
        ("see https://example.org", "no links"),
        ("ask @everyone", "no links"),
        ("...", "needs words"),
        ("Sweet!", "has that one"),
        ("a" * 81, "80 characters"),
    ):
        assert refusal in (await send(text)).text
    assert "Nobody sent" in (await after(world, WRITING)).text
    assert "blocked" in (await world.command("/game exam")).text
    assert "don't joke" in (await world.command("/game ravi meanie")).text


async def test_a_slight_is_refused_where_it_would_land_on_somebody(world, monkeypatch):
    monkeypatch.setitem(TOPICS, "boss", "boss")
    for topic, answer in (("boss", "rather not"), ("tea", "Got it")):
        opening = await world.command(f"/game {topic}")
        assert answer in await enter(world, opening, "useless by noon", RAVI)
        await world.admin("/game stop")


async def test_only_an_admin_stops_a_round(world):
    opening = await world.command("/game tea")
    assert "Only an admin" in (await world.press(opening, "Stop")).text
    assert "Only an admin" in (await world.command("/game stop")).text
    await enter(world, opening, "cold", RAVI)
    ballot = await after(world, WRITING)
    stopped = await world.press(ballot, "Stop", ADMIN)
    assert (stopped.id, stopped.text) == (ballot.id, "This round has been called off.")
    await world.command("/game tea")
    assert "called off" in (await world.admin("/game stop")).text
    assert await after(world, WRITING) is None


async def test_a_round_that_a_restart_cut_off_says_so(world):
    opening = await world.command("/game tea")
    await enter(world, opening, "cold", RAVI)
    ballot = await after(world, WRITING)
    await world.restart()
    for shown, label in ((opening, "Send a punchline"), (ballot, "1"), (ballot, "Stop")):
        assert "I've restarted" in (await world.press(shown, label, ADMIN)).text


async def test_forged_buttons_change_nothing(world):
    opening = await world.command("/game tea")
    round_id = opening.buttons["Stop"].split(":")[2]
    await enter(world, opening, "cold", RAVI)
    other_group = Shown("x", ELSEWHERE, opening.id)
    forged = [(other_group, f"punchline:{round_id} mine"), (other_group, f"stop:{round_id}")]
    forged += [(opening, f"pick:{round_id} {n}") for n in ("1", "0", "-1", "x", "²", "")]
    forged += [(opening, data) for data in ("pick:", "stop:x", f"next:{round_id} 1")]
    for shown, data in forged:
        assert (
            "no longer" in (await world.outcome(world.fake.press, shown, f"e:{data}", ADMIN)).text
        )
    if world.fake.name == "telegram":  # The link, in the hands of somebody outside the group.
        assert (
            "no longer"
            in (await world.command(f"/start punchline-{round_id}", MEENA, PRIVATE)).text
        )
    assert (await after(world, WRITING)).buttons.keys() == {"1", "2", "Show the result", "Stop"}


async def test_deleting_ones_data_withdraws_an_entry_and_a_vote(world):
    opening = await world.command("/game tea")
    await enter(world, opening, "cold", RAVI)
    ballot = await after(world, WRITING)
    await vote(world, ballot, "sweet", RAVI)
    await vote(world, ballot, "cold", ASHA)
    await world.command("/privacy delete", RAVI)
    assert (await after(world, VOTING)).text.splitlines()[1:3] == ["0 🗳 · sweet · Navvu", ""]


async def test_a_pause_calls_a_round_off(tagging):
    await enter(tagging, await tagging.command("/game tea"), "cold", RAVI)
    await tagging.say("my dad died", MEENA)
    assert "called off" in (await after(tagging, WRITING)).text
    assert "not just now" in (await tagging.command("/game")).text


async def test_the_ballot_waits_for_room_under_the_limit(world):
    await world.restart(NAVVU_LIMITS__CHAT_COMMANDS_PER_MINUTE="2")
    await enter(world, await world.command("/game tea"), "cold", RAVI)
    await world.wait(WRITING - 20)
    for member in (RAVI, MEENA):
        await world.command("/joke", member)
    assert await after(world, 20) is None
    assert "1) " in (await after(world, 45)).text


async def test_a_round_speaks_its_starters_language(world):
    opening = await world.command("/game టీ")
    assert opening.text.startswith("నా దృష్టిలో tea, revenge ఒకటే: ___")
    assert "అందింది" in await enter(world, opening, "చల్లగా ఉంటేనే రుచి", RAVI)
    assert "చల్లగా ఉంటేనే రుచి" in (await after(world, WRITING)).text


@pytest.mark.parametrize("platform", ["discord"])
async def test_a_form_that_is_too_late_to_open_asks_for_another_press(world, monkeypatch):
    opening = await world.command("/game tea")
    claim = world.server.store.claim

    async def slow_claim(*event):
        await until(lambda: world.fake.deferred)
        return await claim(*event)

    monkeypatch.setattr(world.server.store, "claim", slow_claim)
    again = await world.press(opening, "Send a punchline")
    assert again.private
    assert "Got it" in await enter(world, again, "cold", ASHA)
