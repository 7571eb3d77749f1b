"""WhatsApp's exports, and DiscordChatExporter's text and CSV. The chats are model-written."""

import io
from itertools import pairwise
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from tests.bots.detecting import detect, lines_in

ANDROID = """\
31/01/26, 11:58\u202fpm - Messages and calls are end-to-end encrypted. Tap to learn more.
31/01/26, 11:58\u202fpm - Asha changed the subject from "Trip" to "Trip: Goa"
31/01/26, 11:59\u202fpm - Asha Rao: note: two lines

and a gap <This message was edited>
01/02/26, 12:01\u202fam - +91 90000 00000: <Media omitted>
01/02/26, 12:01\u202fam - Ravi: This message was deleted
01/02/26, 12:02\u202fam - Ravi: IMG-20260201-WA0001.jpg (file attached)
నా ఫోటో
01/02/26, 12:03\u202fam - Ravi: /joke tea
"""
IPHONE = """\
[1/31/26, 11:58:00\u202fPM] Trip: \u200eMessages and calls are end-to-end encrypted.
[1/31/26, 11:58:30\u202fPM] Ravi: \u200eAsha added Ravi
[1/31/26, 11:59:00\u202fPM] Asha Rao: note: two lines

and a gap \u200e<This message was edited>
\u200e[2/1/26, 12:01:00\u202fAM] \u202a+91 90000 00000\u202c: \u200eimage omitted
[2/1/26, 12:01:30\u202fAM] Ravi: \u200eThis message was deleted.
\u200e[2/1/26, 12:02:00\u202fAM] Ravi: నా ఫోటో \u200e<attached: 00000012-PHOTO.jpg>
[2/1/26, 12:03:00\u202fAM] Ravi: /joke tea
"""
RULE = "=" * 62
DISCORD_TEXT = f"""\
{RULE}
Guild: Friends
Channel: Text / general
{RULE}

[1/31/2026 11:58 PM] ravi
Joined the server.


[1/31/2026 11:59 PM] asha (pinned)
a "mild" one,
on ||two|| lines

{{Embed}}
A page's title

{{Reactions}}
👍 😂 (2)

[2/1/2026 12:01 AM] meena


{{Attachments}}
files/cat.png


[2/1/2026 12:01 AM] Robo#4821
so funny


[2/1/2026 12:02 AM] ravi


{{Forwarded Message}}
see you
Originally sent: 1/1/2026 9:00 AM


{RULE}
Exported 5 message(s)
{RULE}
"""
DISCORD_CSV = """\
AuthorID,Author,Date,Content,Attachments,Reactions
"2","ravi","2026-01-31T23:58:00.0000000+05:30","Joined the server.","",""
"1","asha","2026-01-31T23:59:00.0000000+05:30","a ""mild"" one,
on ||two|| lines","","👍 (1),😂 (2)"
"3","meena","2026-02-01T00:01:00.0000000+05:30","","files/cat.png",""
"4","Robo#4821","2026-02-01T00:01:00.0000000+05:30","so funny","",""
"2","ravi","2026-02-01T00:02:00.0000000+05:30","see you","",""
"""
as_saved = pytest.mark.parametrize(
    "vary", [str, "\ufeff\n{}\n\n".format, str.rstrip, lambda text: text.replace("\n", "\r\n")]
)


def gaps(lines):
    return [later.at - earlier.at for earlier, later in pairwise(lines)]


@as_saved
@pytest.mark.parametrize("export", [ANDROID, IPHONE], ids=["android", "iphone"])
def test_whatsapp_gives_speakers_times_and_pictures(tmp_path, export, vary):
    lines = lines_in(tmp_path, "chat.txt", vary(export))
    assert [(line.post.author, line.post.text, line.has_result) for line in lines] == [
        ("Asha Rao", "note: two lines\n\nand a gap", True),
        ("+91 90000 00000", "", False),
        ("Ravi", "నా ఫోటో", True),
    ]
    assert gaps(lines) == [120, 60]


def test_whatsapps_zip_needs_no_unpacking(tmp_path):
    with ZipFile(packed := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("notes.txt", "an attachment")
        archive.writestr("_chat.txt", IPHONE)
    assert lines_in(tmp_path, "a.zip", packed.getvalue()) == lines_in(tmp_path, "a.txt", IPHONE)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("03/04/26, 23:59", "04/04/26, 00:01"),
        ("4/3/26, 11:59 PM", "4/4/26, 12:01 AM"),
        ("03.04.2026, 23:59", "04.04.2026, 00:01"),
        ("2026-04-03, 11:59 p.m.", "2026-04-04, 12:01 a.m."),
        ("3/4/26 11:59 a. m.", "3/4/26 12:01 p. m."),
        ("31-Dec-25 11:59 PM", "01-Jan-26 12:01 AM"),
        ("2026. 4. 3. 23.59", "2026. 4. 4. 00.01"),
    ],
)
def test_two_minutes_are_two_minutes_in_any_locale(tmp_path, before, after):
    assert gaps(lines_in(tmp_path, "a.txt", f"{before} - A: one\n{after} - B: two")) == [120]


@as_saved
@pytest.mark.parametrize(
    ("name", "export"),
    [
        ("a.txt", DISCORD_TEXT),
        ("a.csv", DISCORD_CSV),
        ("a.csv", DISCORD_CSV.replace('","', '";"').replace(",", ";", 5)),
    ],
    ids=["text", "csv", "semicolons"],
)
def test_discord_gives_speakers_times_pictures_and_reactions(tmp_path, name, export, vary):
    lines = lines_in(tmp_path, name, vary(export))
    assert [(line.post.text, line.reactions, line.has_result) for line in lines] == [
        ('a "mild" one,\non two lines', ("👍", "😂", "😂"), True),
        ("", (), False),
        ("see you", (), True),
    ]
    assert len({line.post.author for line in lines}) == 3
    assert gaps(lines) == [120, 60]


def test_members_who_all_have_a_number_are_not_taken_for_bots(tmp_path):
    export = "Author,Date,Content\nasha#1234,2021-01-01,mild\nravi#4321,2021-01-01,lol"
    assert [result["tag"] for result in detect(tmp_path, "a.csv", export)] == [True, False]


def test_what_is_skipped_is_counted_on_standard_error(tmp_path, capsys):
    assert len(detect(tmp_path, "chat.txt", ANDROID)) == 2
    counted = "Skipped 5 of the messages: 4 with no member's text, 1 from or for bots.\n"
    assert capsys.readouterr().err == counted


def test_an_editors_spaces_change_nothing(tmp_path):
    edited = ANDROID.replace("\n", " \n").replace(" - ", "\xa0-\xa0").replace("Ravi: ", "Ravi:\xa0")
    assert lines_in(tmp_path, "a.txt", edited) == lines_in(tmp_path, "b.txt", ANDROID)
