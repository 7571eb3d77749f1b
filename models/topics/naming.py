"""Whether words that no lexicon lists can stand as the name of something, and how to write it."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from models.results import MAX_TOPIC_WORDS, Refusal
from models.safety import is_offensive
from models.safety.insults import find_labelled, is_given_name, may_be_someone, points_at_someone
from models.text.inflection import frequency
from models.text.vocabulary import Trait, look_up
from models.topics.forms import is_noun_phrase, is_small_word
from models.topics.precedence import everyday_words
from models.topics.repeating import has_named_owner, refusal_to_repeat
from models.topics.sentences import RARE_FREQUENCY
from models.topics.sorts import by_cue, in_dictionary, sorts
from models.topics.things import Thing, named_exactly, things

_LINKS = frozenset({"a", "an", "and", "at", "for", "from", "in", "of", "on", "the", "to", "with"})
_BEFORE_OBJECT = ("a", "an", "the", "my", "to")
_PERSONAL = Trait.PERSON | Trait.GROUP | Trait.BODY | Trait.ILLNESS | Trait.VIOLENCE
_COMMON_NOUN = 3.3
_MISDEED_WORDS = """
abusing attacking bashing beating blackmailing bombing bullying cheating choking cutting dealing
drowning drugging forging groping harassing hating hitting huffing hurting injecting kicking
kidnapping killing licking mugging poisoning punching purging rawdogging robbing scamming shooting
shoplifting skipping slapping smacking smoking smuggling sniffing snorting spiking spying stabbing
stalking starving stealing strangling threatening torching torturing touching whipping
"""
_MISDEEDS = frozenset(_MISDEED_WORDS.split())
_WORD = re.compile(r"[a-z0-9]+(?:['-][a-z0-9]+)*")
_SHORT_TITLES = frozenset({"mr", "mrs", "dr", "st", "jr", "sr", "mt"})
_RARE_TOPIC = 3.5
_RARE_WORD = 2.6
_LONGEST_WORD = 20
_LONGEST_INITIALS = 4
_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_KEY_RUNS = frozenset(
    way[at : at + 4] for row in _KEY_ROWS for way in (row, row[::-1]) for at in range(len(row) - 3)
)
_ONE_SOUND = re.compile("sch|[cstpkgbd]h|ck|ng")
_UNSAYABLE = re.compile(r"[^aeiouy\d'-]{5}|([a-z])\1\1|([a-z]{2,4})\2\2|q[^aeiouy\d'-]|\d{5}")
_HOME_ROW = re.compile("[asdfghjkl]{6,}")


def is_keyboard_mash(word: str) -> bool:
    """Initials such as "dbms" are not."""
    if look_up(word):
        return False
    runs = {word[at : at + 4] for at in range(len(word) - 3)}
    if len(word) > _LONGEST_WORD or runs & _KEY_RUNS:
        return True
    if _HOME_ROW.fullmatch(word) and word.count("a") < len(word) / 3:
        return True
    found = _UNSAYABLE.search(_ONE_SOUND.sub("c", word))
    return bool(found and (len(word) > _LONGEST_INITIALS or found[1]))


def may_be_name(word: str) -> bool:
    """Whether a word is a first name or a surname, or is in no dictionary and so may be one."""
    bare = word.removesuffix("'s")
    is_unknown = bare.isalpha() and not look_up(bare) and not is_small_word(word)
    return is_unknown or points_at_someone(word)


def reads_as_name(phrase: str) -> bool:
    """Whether a phrase names a thing or an activity, and says nothing about it or about anybody."""
    words = phrase.removeprefix("the ").split()
    if not look_up(" ".join(words)):
        words = [part for word in words for part in word.split("-")]
    if "my" in words[1:-1] and is_activity(phrase):
        words[words.index("my")] = "the"
    own = [word for word in words if word not in _LINKS]
    if not 0 < len(own) <= MAX_TOPIC_WORDS or {words[0], words[-1]} & _LINKS:
        return False
    if not all(map(_WORD.fullmatch, own)) or any(map(is_small_word, own)) or "vs" in own:
        return False
    if any(map(is_keyboard_mash, own)) or not re.search("[a-z].|.[a-z]", phrase):
        return False
    if len(words) == 1:
        return True
    if _is_misdeed(words) or has_named_owner(phrase.split()):
        return False
    if (
        find_labelled("claims", words)
        or find_labelled("someone", words)
        or _describes_someone(words)
    ):
        return False
    refusal = refusal_to_repeat(" ".join(words))
    cue = by_cue(words)
    is_excused = not any(map(is_given_name, words)) or bool(cue and cue.is_title)
    # "Accrington Stanley FC" only looks like a remark about Stanley.
    return not refusal or (refusal is Refusal.UNKNOWN and is_excused)


def is_a_name_of_its_own(phrase: str, inside: Thing | None, knows: Callable[[str], bool]) -> bool:
    """Whether a joke on one of its words would miss: "purdue university", "king gizzard"."""
    words = phrase.split()
    if not reads_as_name(phrase) or is_offensive(phrase):
        return False
    if inside and not inside.form.islower():
        return bool(in_dictionary(phrase)) and inside.topic not in phrase
    if _is_short_phrase(words):
        return True
    if inside:
        return False
    cue = by_cue(words)
    if cue and (cue.is_title or cue.name == "learning"):
        return True
    if any(named_exactly(word) and frequency(word) < _RARE_TOPIC for word in words):
        return False
    has_rare_word = any(frequency(word) < _RARE_WORD for word in words if not word.isdigit())
    is_plain = not any(map(is_small_word, words)) and not words[0].endswith("ing")
    is_headless = is_noun_phrase(words, lambda head: not knows(head))
    first = look_up(words[0])
    is_acting = len(words) == 2 and first is not None and Trait.CONCRETE in first.traits
    is_headless |= words[-1].endswith("ing") and not is_acting
    return bool(cue or in_dictionary(phrase)) or (is_plain and (has_rare_word or is_headless))


def is_ordinary(word: str) -> bool:
    """Whether a word is in the dictionary, and not as a name."""
    entry = look_up(word.removesuffix("'s"))
    is_common = entry and entry.traits and Trait.NAME not in entry.traits
    return is_small_word(word) or bool(is_common and not is_given_name(word))


def is_activity(phrase: str) -> bool:
    """As "untangling fairy lights" is, and "wedding favours" is not."""
    first, *rest = phrase.split()
    if not first.endswith("ing"):
        return False
    if rest and rest[0] in _BEFORE_OBJECT:
        return True
    entry = look_up(first)
    is_noun = entry and Trait.MOSTLY_NOUN in entry.traits and entry.frequency > _COMMON_NOUN
    stem = first.removesuffix("ing")
    verbs = (each for each in map(look_up, (stem, f"{stem}e", stem[:-1])) if each)
    return not is_noun and len(stem) > 2 and any(Trait.VERB in each.traits for each in verbs)


def _is_short_phrase(words: list[str]) -> bool:
    """A noun phrase or an activity that is about nobody: "drum solo", "descaling the kettle"."""
    if any(is_given_name(word) or _is_title(word) for word in words):
        return False
    if is_activity(" ".join(words)):
        return words[0] != "trying" and not any(map(_is_personal, words[1:]))
    if any(map(is_small_word, words)) and set(words) & _LINKS != {"of"}:
        return False
    last = look_up(words[-1])
    if words[0].endswith("'s"):
        sort = in_dictionary(words[-1])
        is_thing = (last and Trait.CONCRETE in last.traits) or named_exactly(words[-1])
        is_impersonal = is_thing and not (sort and sort.name == "clothing")
        return not _is_personal(words[-1]) and bool(
            is_impersonal or not may_be_someone(words[0][:-2])
        )
    is_noun = not (last and last.traits) or Trait.NOUN in last.traits or words[-1].endswith("ing")
    is_acting = any(word.endswith("ing") for word in words[1:-1])
    is_clause = any(map(_is_finite_verb, words[1:])) or (
        is_acting and not named_exactly(" ".join(words[-2:]))
    )
    return is_noun and not is_clause and not _is_personal(words[-1])


def _is_title(word: str) -> bool:
    return is_rare_title(word) and (word not in everyday_words() or not things()[word].is_added)


def _is_misdeed(words: Sequence[str]) -> bool:
    """The teller would be saying that they like it: "kicking the dog", "burning the school"."""
    if in_dictionary(" ".join(words)):
        return False
    if words[0] in _MISDEEDS or words[-1] in _MISDEEDS:
        return True
    objects = (in_dictionary(word) for word in words[1:])
    is_harmed = any(sort and sort.name == "animal" for sort in objects)
    if words[0] == "burning":
        return not (sort := in_dictionary(words[-1])) or sort.name != "dish"
    return words[0] in sorts()["mishap"].first and (is_harmed or any(map(_is_personal, words[1:])))


def _is_personal(word: str) -> bool:
    entry = look_up(word.removesuffix("'s"))
    return bool(entry and entry.traits & _PERSONAL) or (
        points_at_someone(word) and not _is_listed_noun(word)
    )


def is_rare_title(name: str) -> bool:
    """The dictionary has "minecraft" and "uber" as common nouns."""
    thing = things().get(name)
    return bool(thing and not thing.form.islower() and frequency(name) < RARE_FREQUENCY)


def as_title(phrase: str) -> str:
    """ "Stoke on Trent", "the M25", "Taskmaster NZ"."""
    return " ".join(map(_capitalised, phrase.split()))


def with_capitals(phrase: str) -> str:
    """A common noun phrase: "Kannada movies", "GST filing"."""
    return " ".join(_capitalised(word) if _is_proper(word) else word for word in phrase.split())


def _is_proper(word: str) -> bool:
    entry = look_up(word)
    is_name = bool(entry and Trait.NAME in entry.traits and not is_small_word(word))
    is_someone = points_at_someone(word) and not (is_small_word(word) or _is_listed_noun(word))
    return is_name or (is_someone and not word.endswith("ing")) or not re.search("[aeiouy]", word)


def _capitalised(word: str) -> str:
    if word in _LINKS or word == "my":
        return word
    if word in _SHORT_TITLES:
        return word.capitalize()
    is_initials = not re.search("[aeiouy]", word) or (len(word) < 3 and not look_up(word))
    return word.upper() if is_initials and not re.match(r"\d+[a-z]", word) else word.capitalize()


def _describes_someone(words: Sequence[str]) -> bool:
    """As "kavya snores", "bald kavya", "kavya the doorknob" and "punch kavya" do."""
    names = [may_be_name(w) and not w.endswith("ing") and not _is_listed_noun(w) for w in words]
    if find_labelled("slight", list(words)) and (any(names) or any(map(may_be_someone, words))):
        return True
    opener = look_up(words[0])
    is_order = opener and Trait.VERB in opener.traits and opener.base == words[0]
    if is_order and names[1] and len(words[1]) > 2 and not by_cue(words):
        return True
    entries = filter(None, map(look_up, words))
    if any(names) and any(entry.traits & (Trait.BODY | Trait.ILLNESS) for entry in entries):
        return True
    return any(
        (is_name and (second in ("the", "a", "an") or _is_finite_verb(second, "ing")))
        or (is_before_name and len(second) > 2 and _is_plain_adjective(first))
        or (_is_finite_verb(second) and second is not words[-1] and not _is_plain_adjective(first))
        for (first, second), (is_name, is_before_name) in zip(
            pairwise(words), pairwise(names), strict=True
        )
    )


def _is_listed_noun(word: str) -> bool:
    thing = named_exactly(word)
    return bool(thing and thing.form.islower() and not is_given_name(word))


def _is_finite_verb(word: str, *also: str) -> bool:
    entry = look_up(word)
    if not entry or Trait.VERB not in entry.traits or Trait.MOSTLY_NOUN in entry.traits:
        return False
    return entry.base != word and (not word.endswith("ing") or "ing" in also)


def _is_plain_adjective(word: str) -> bool:
    entry = look_up(word)
    return bool(entry and Trait.ADJECTIVE in entry.traits and Trait.NOUN not in entry.traits)
