"""The room's rules, on readings that the test chooses."""

from hypothesis import given, settings
from hypothesis import strategies as st

from core.events import Post
from core.pause import Pause
from core.preview import Line, preview
from core.room import Room, Turn
from tests.core.scripted import ScriptedModels

MINUTE = 60


def play(*script, batch=100):
    """Lines are "speaker: text", then any reactions after " +". A number skips those seconds."""
    lines, at = [], 0
    for entry in script:
        if isinstance(entry, int):
            at += entry
            continue
        speaker, _, said = entry.partition(": ")
        text, *reactions = said.split(" +")
        at += 5
        lines.append(Line(Post(str(len(lines)), speaker, text), "chat", at, reactions=reactions))
    batches = [lines[start : start + batch] for start in range(0, len(lines), batch)]
    return [each.turn for results in preview(batches, ScriptedModels().read) for each in results]


def tags(*script):
    return [number for number, turn in enumerate(play(*script)) if turn.tagged]


def test_a_laugh_lowers_the_bar_but_does_not_remove_it():
    assert tags("a: mild") == []
    assert tags("a: mild", "b: lol") == tags("a: mild +😂") == tags("a: mild +💀") == [0]
    assert tags("a: plain", "b: lol") == tags("a: mild", "a: lol") == tags("a: mild +👍") == []
    assert not play("a: mild", "b: lol")[0].led


def test_no_laughter_gets_past_the_guard():
    for text in ("funny how he died", "funny darn", "funny bonjour"):
        assert tags(f"a: {text} +🤣", "b: lol", "c: lol") == []


def test_a_laugh_is_for_the_likeliest_joke():
    assert tags("a: witty", "c: plain", "b: lol") == [0]
    assert tags("a: mild", "c: mild again", "b: lol", "d: lol") == [1]
    assert tags("a: mild", 10 * MINUTE, "b: lol") == []
    assert tags("a: mild", "c: ", "b: lol") == []  # It may be for the picture.
    assert tags("a: mild", "c: darn you", "b: lol") == []


def test_sympathy_takes_a_reaction_back_and_pauses():
    for answer in (["a: funny", "b: so sorry"], ["a: funny +😢"]):
        first, *_, last = play(*answer, "c: funny too")
        assert first.led
        assert not first.tagged
        assert not last.tagged


def test_sympathy_leaves_the_jokes_from_before_the_news():
    assert tags("c: funny", "a: my dad died", "b: so sorry") == [0]


def test_grave_news_takes_back_its_own_lead_up():
    assert tags("a: funny day", "a: my dad died") == []


def test_an_objection_takes_a_reaction_back_without_a_pause():
    assert tags("a: funny", "a: i am serious", "b: lol", "c: funny too") == [3]
    assert tags("a: funny", "b: be serious") == []


def test_a_pause_is_short_and_grows_with_sympathy():
    news = ["a: my dad died", "b: so sorry", "c: sorry"]
    for told, minutes in ((1, 5), (2, 15), (3, 30)):
        assert tags(*news[:told], (minutes - 1) * MINUTE, "d: funny") == []
        assert tags(*news[:told], minutes * MINUTE, "d: funny") == [told]


def test_a_pause_ends_when_the_room_is_laughing_again():
    news = ("a: my dad died", "b: so sorry")
    assert tags(*news, "c: funny", "b: lol") == []
    assert tags(*news, "c: funny", "b: lol", "d: lol", "c: funny too") == [2, 5]
    assert tags(*news, "c: funny", "a: lol") == [2]
    assert tags(*news, "a: funny", "b: lol", "c: lol") == []
    assert tags("a: my dad died", "b: lol", "c: lol", "d: funny") == []


def test_one_members_laugh_does_not_end_anothers_pause():
    news = ("a: my dad died", "b: my phone died")
    assert tags(*news, "c: funny", "b: lol") == []
    assert tags(*news, "c: funny", "b: lol", "a: lol") == [2]


def test_laughs_from_before_a_stored_pause_do_not_end_it():
    pause = Pause(30 * MINUTE)
    pause.note_laughter("b", joke_at=0)
    pause.restore(until=10 * MINUTE, now=MINUTE)
    pause.note_laughter("c", joke_at=2 * MINUTE)
    pause.note_laughter("d", joke_at=0)
    assert pause.silences("e", 2 * MINUTE)


def test_a_room_forgets_who_was_in_trouble():
    room = Room(30 * MINUTE)
    room.hear(Turn("1", "the bereaved", 0, ScriptedModels().reading("he died")))
    room.hear(Turn("2", "b", 180 * MINUTE))
    assert "the bereaved" not in repr(vars(room.pause))


def test_one_member_cannot_keep_a_channel_paused():
    hour = [line for n in range(30) for line in ("a: he died", f"b: funny {n}", 110)]
    turns = play(*hour)
    assert not any(turn.tagged for turn in turns[:28])
    assert all(turn.tagged for turn in turns[33::2])
    assert not any(turn.tagged for turn in turns[::2])
    assert not play(*hour, "c: my dad died", "b: funny again")[-1].tagged


def test_a_joke_wins_one_tag_however_it_is_reposted():
    joke = "a funny thing happened on the way"
    again = (f"a: {joke}", f"b: {joke.upper()} funny!", "c: lol", f"a: ok so {joke} 😂 +🤣")
    assert tags(f"a: {joke}", *again, "a: a funny hat sits on my cat") == [0, 5]


def test_a_joke_is_forgotten_after_a_day():
    assert tags("a: funny", 23 * 60 * MINUTE, "b: funny", 61 * MINUTE, "c: funny") == [0, 2]


SAID = ["funny", "mild", "plain", "lol", "he died funny", "sorry", "serious", "", "mild +😂"]
TURNS = st.builds("{}: {}".format, st.sampled_from("abc"), st.sampled_from(SAID))


@given(st.lists(TURNS | st.sampled_from([30, 400]), max_size=25), st.integers(1, 5))
@settings(derandomize=True, max_examples=150, deadline=None, database=None)
def test_any_conversation_gives_the_same_in_any_batches_and_no_laugh_at_grief(script, batch):
    whole, batched = play(*script), play(*script, batch=batch)
    assert [(t.outcome, t.led) for t in whole] == [(t.outcome, t.led) for t in batched]
    assert not any(t.led or t.tagged for t in whole if t.reading and t.reading.grave)
    opening = play(*script[: len(script) // 2])
    assert [t.led for t in opening] == [t.led for t in whole[: len(opening)]]
