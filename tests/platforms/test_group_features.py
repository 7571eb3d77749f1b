"""/settings, /funniest, /privacy, /funny, /telugu and /language, on both platforms."""

import sqlite3
from contextlib import closing

from core.features import MENU
from core.wording import Wording
from tests.platforms.loopback import (
    ADMIN,
    ASHA,
    ELSEWHERE,
    HERE,
    MEENA,
    NAVVU,
    OTHER_BOT,
    PRIVATE,
    RAVI,
    SIDE,
)

DAY = 86_400


def stored(world):
    with closing(sqlite3.connect(world.folder / "navvu.db")) as database:
        return "\n".join(database.iterdump())


async def test_settings_buttons_change_the_panel_and_the_behaviour(world):
    first = panel = await world.admin("/settings")
    for label in ("high", "😁", "Skip this channel"):
        panel = await world.press(panel, label, by=ADMIN)
        assert panel.id == first.id
        assert f"✓ {label}" in panel.buttons
    assert not await world.is_tagged()
    assert (await world.say("witty", room=SIDE)).reactions == ["😁"]
    await world.press(panel, "✓ Skip this channel", by=ADMIN)
    assert await world.is_tagged()


async def test_members_can_view_the_settings_but_not_change_them(world):
    await world.admin("/settings cooldown 5m")
    view = await world.command("/settings")
    assert "Cooldown between reactions: 5 min" in view.text
    assert not view.buttons
    assert (await world.command("/settings cooldown 0")).text == "Only an admin can do that."


async def test_funniest_forwards_its_winner_unless_that_is_gone(tagging):
    await tagging.say("funny enough", by=ASHA)
    best = await tagging.say("so very funny indeed", by=RAVI, room=SIDE)
    await tagging.laugh(best, ASHA)
    await tagging.command("/funniest")
    assert tagging.fake.forwards == [(best, HERE)]
    assert "indeed" not in stored(tagging)
    best.deleted = True
    assert "Ravi · 2" in (await tagging.command("/funniest")).text
    assert len(tagging.fake.forwards) == 1


async def test_forwards_count_toward_the_limit_on_posts(tagging):
    await tagging.say("so funny")
    tagging.clock.skipped += 61
    before = len(tagging.fake.shown)
    for member in (ASHA, RAVI, MEENA) * 6:
        await tagging.command("/funniest", by=member)
    posts = [shown for shown in tagging.fake.shown[before:] if not shown.private]
    assert len(posts) + len(tagging.fake.forwards) == 20


async def test_funniest_me_gives_a_members_own_record(tagging):
    best = await tagging.say("funny once", by=ASHA)
    for member in (RAVI, MEENA):
        await tagging.laugh(best, member)
    tagging.clock.skipped += 10 * DAY
    await tagging.say("so very funny", by=ASHA)
    await tagging.laugh(await tagging.say("funny and new too", by=RAVI), MEENA)
    record = await tagging.command("/funniest me")
    assert record.text.splitlines()[1:] == [
        "This week: 1 🤣 · messages: 1 · rank 2",
        "This month: 4 🤣 · messages: 2 · rank 1",
        "All time: 4 🤣 · messages: 2 · rank 1",
        "Your best: message · 3 🤣",
    ]
    assert ("link", tagging.fake.link_to(best)) in record.styled
    assert "No laughs for you" in (await tagging.command("/funniest me", by=MEENA)).text
    await tagging.command("/optout")
    assert "you opted out" in (await tagging.command("/funniest me")).text


async def test_members_and_forged_buttons_change_nothing(world):
    panel = await world.admin("/settings cooldown 0")
    forged = ["", "junk", "e:nothing:", "x:tagging:on", "e:settings:cooldown -1", "e:vote:+1 x"]
    forged += ["e:settings:emoji <b>", "e:settings:skipped x", f"e:ban:{'0' * 16}"]
    forged += [f"e:vote:+9 {'0' * 16}", f"e:vote:+1 {'0' * 16}", "e:settings:language \0"]

    def state():
        return [line for line in stored(world).splitlines() if "claims" not in line]

    before = state()
    for member, presses in ((RAVI, [*panel.buttons.values(), "e:tagging:on"]), (ADMIN, forged)):
        for data in presses:
            assert (await world.outcome(world.fake.press, panel, data, member)).private
    assert state() == before


async def test_blocked_words_stay_out_of_jokes_tags_and_echoes(tagging):
    panel = await tagging.admin("/settings block Exams,  revenge")
    assert ("spoiler", "exams, revenge") in panel.styled
    assert "blocked" in (await tagging.command("/joke exam")).text
    assert "my coffee" in (await tagging.command("/joke tea")).text
    assert not await tagging.is_tagged("funny EXAM!")
    assert await tagging.is_tagged("funny example")
    assert "rather not" in (await tagging.command("/telugu my exam")).text
    await tagging.admin("/settings unblock exams")
    assert "my exam" in (await tagging.command("/joke exam")).text


async def test_the_longest_replies_fit_in_every_language(world):
    words = ", ".join(f"{number:024}" for number in range(40))
    await world.admin(f"/settings block {words}")
    assert "up to 40 words" in (await world.admin("/settings block another")).text
    for language in ("en", "te", "auto"):
        world.clock.skipped += 60
        await world.admin(f"/language {language}")
        await world.admin("/funny nuvvu ekkada")
        assert ("spoiler", words) in (await world.admin("/settings")).styled
        assert "/privacy delete" in (await world.admin("/privacy")).text
        listing = (await world.admin("/help")).text
        assert all(f"/{command.name}" in listing for command in MENU)
        assert "🗑" in listing
        assert len(listing) < 900
        assert listing.count("\n") < 18
        assert (await world.command("/telugu nuvvu " + "*" * 594)).text.endswith("*" * 594)


async def test_funniest_counts_tags_and_other_peoples_laughs(tagging):
    old = await tagging.say("funny once", by=MEENA)
    tagging.clock.skipped += 10 * DAY
    tagged = await tagging.say("so funny", by=ASHA)
    dry = await tagging.say("deadpan", by=RAVI, room=SIDE)
    grave = await tagging.say("my cat died", by=MEENA)
    for member in (ASHA, MEENA, RAVI, NAVVU, OTHER_BOT):
        await tagging.laugh(dry, member)
    await tagging.laugh(dry, ASHA, "😁")
    await tagging.laugh(dry, ASHA, "🤣", added=False)
    await tagging.laugh(dry, ADMIN, "👎")
    await tagging.laugh(tagged, RAVI)
    await tagging.laugh(tagged, RAVI, added=False)
    await tagging.laugh(grave, RAVI)

    board = await tagging.command("/funniest")
    assert board.text == (
        "Funniest this week\n1. message · Ravi · 2 🤣\n2. message · Asha · 1 🤣\n\n"
        "Funniest members\n1. Ravi · 2 🤣\n2. Asha · 1 🤣"
    )
    links = [address for style, address in board.styled if style == "link"]
    assert links == [tagging.fake.link_to(dry), tagging.fake.link_to(tagged)]
    assert not board.pings
    assert ("link", tagging.fake.link_to(old)) in (await tagging.command("/funniest month")).styled
    assert "only while tagging" in (await tagging.command("/funniest", room=ELSEWHERE)).text

    await tagging.command("/optout", by=ASHA)
    board = await tagging.command("/funniest all")
    assert "Asha" not in board.text
    assert "Ravi · 1" in board.text


async def test_privacy_deletes_a_members_data_and_keeps_an_opt_out(tagging):
    await tagging.command("/optin", by=RAVI)
    await tagging.say("so funny", by=RAVI)
    await tagging.laugh(await tagging.say("funny too", by=ASHA), RAVI)
    await tagging.press(await tagging.command("/joke tea"), "👍", by=RAVI)
    await tagging.command("/joke tea", by=RAVI, room=PRIVATE)
    name = f"'{tagging.fake.name}:{RAVI}'"
    assert stored(tagging).count(name) == 6

    statement = await tagging.command("/privacy", by=RAVI)
    await tagging.press(statement, "Delete my data", by=RAVI)
    assert name not in stored(tagging)
    assert "Asha · 1" in (await tagging.command("/funniest")).text

    await tagging.command("/optout", by=RAVI)
    await tagging.command("/privacy delete", by=RAVI)
    assert not await tagging.is_tagged(by=RAVI)


async def test_a_chats_data_goes_after_the_grace_period(tagging):
    fake = tagging.fake
    await tagging.connected()
    await tagging.say("so funny")
    await tagging.command("/joke tea")

    async def leave_for(days):
        await tagging.outcome(fake.remove_bot)
        tagging.clock.skipped += days * DAY
        await tagging.server.bot.tidy()

    await leave_for(6)
    assert "Tagging is on" in (await tagging.outcome(fake.add_bot)).text
    tagging.clock.skipped += 2 * DAY
    await tagging.server.bot.tidy()
    assert await tagging.is_tagged()
    await leave_for(8)
    assert fake.chat_name() not in stored(tagging)


async def test_funny_rates_one_message_without_tagging(world):
    said = await world.say("a remarkably funny thing", by=RAVI)
    rating = await world.command("/funny", reply_to=said)
    assert rating.text == "99% likely to be a joke. I'd laugh."
    assert "join in if somebody laughed" in (await world.command("/funny mild")).text
    assert "straight face" in (await world.command("/funny see you")).text
    assert "won't rate" in (await world.command("/funny funny how he died")).text
    assert "rather not" in (await world.command("/funny darn funny")).text
    assert "English or Telugu" in (await world.command("/funny bonjour")).text
    assert "Reply to a message" in (await world.command("/funny")).text


async def test_telugu_transliterates_text_or_a_message(world):
    assert (await world.command("/telugu nuvvu ekkada bro")).text == "నువ్వు ఎక్కడ bro"
    said = await world.say("ekkada unnav", by=RAVI)
    assert (await world.command("/telugu", reply_to=said)).text == "ఎక్కడ ఉన్నావ్"
    assert "rather not" in (await world.command("/telugu darn it", by=RAVI)).text
    assert "no romanized Telugu" in (await world.command("/telugu say anything you like")).text
    assert "600 characters" in (await world.command("/telugu " + "a" * 601)).text


async def test_markup_mentions_and_direction_marks_stay_text(world):
    text = "@everyone @admin <@1001> <#1> <b>x</b> **x** ||x|| `x` _x_ [x](http://a.b) &amp; <t:1>"
    echo = await world.command(f"/telugu nuvvu \u202e{text}\u200f")
    assert echo.text == f"నువ్వు {text}"
    assert not echo.styled
    assert not echo.pings
    assert not (await world.command("/joke @everyone")).pings


async def test_auto_answers_in_the_script_that_the_person_used(world):
    telugu = await world.command("/joke టీ")
    assert telugu.text.startswith("నాకు tea")
    assert (await world.press(telugu, "ఇంకొకటి", by=RAVI)).text.startswith("నాకు tea")
    assert "జోక్ కింద" in (await world.command("/help")).text
    romanized = await world.command("/joke pelli")
    assert romanized.text.startswith("naaku wedding")
    assert "Inkokati" in romanized.buttons
    assert "Under a joke" in (await world.command("/help", by=MEENA)).text
    assert "Inkokati" in (await world.command("/joke tea")).buttons
    await world.command("/funny this one is in English")
    assert "Another" in (await world.command("/joke tea")).buttons
    said = await world.say("nuvvu ekkada", by=RAVI)
    assert "likely to be" in (await world.command("/funny", reply_to=said)).text
    assert "ayye chance" in (await world.command("/funny", by=MEENA, reply_to=said)).text


async def test_a_chat_can_fix_its_language(world):
    assert "Only an admin" in (await world.command("/language te")).text
    assert "తెలుగులో" in (await world.admin("/language Telugu")).text
    assert (await world.command("/joke tea")).text.startswith("నాకు")
    note, joke = (await world.command("/joke exam")).text.splitlines()
    assert note == Wording("te")("borrowed")
    assert joke.startswith("I like my exam")
    await world.command("/language en", room=PRIVATE)
    assert (await world.command("/joke టీ", room=PRIVATE)).text.startswith("I like my tea")
    assert "only in a group" in (await world.command("/settings emoji 😁", room=PRIVATE)).text
