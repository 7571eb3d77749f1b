"""Builds the transliterator: `python -m training.telugu.train_speller DATA`."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random

import numpy as np
import typer

from models.languages.tables import END
from models.telugu.loans import loanwords
from models.telugu.script import TELUGU_WORD, to_sounds
from models.telugu.speller import COUNT_COLUMNS, Speller
from models.telugu.transliterate import MODEL_FILE
from models.text.latin import SENTENCE_END, plain
from training.corpora import DataFolder
from training.telugu import lexicon, sources
from training.telugu.ngrams import letter_model, word_table
from training.telugu.noise import Habits, spell_sounds
from training.telugu.pair_model import align, pair_model
from training.telugu.rescoring import fit_context_weight, fit_weights
from training.telugu.sources import Pair

LETTER_MIN_COUNTS = (1, 1, 1, 2, 3, 4)
SAMPLED_WORDS = 12_000
"""How many of the commonest spoken words get a sampled chat spelling."""
RAREST_NEIGHBOURS = 2

_sounds = cache(to_sounds)


def main(data: DataFolder) -> None:
    """Fit the weights on words that a first model has not seen, then train on all the words."""
    rng = Random(0)
    tested = {telugu for _, telugu in sources.dakshina_lexicon(data, "dev")}

    def usable(pairs: Iterable[Pair]) -> list[Pair]:
        return [pair for pair in pairs if sources.is_clean(pair) and pair[1] not in tested]

    dakshina = usable(sources.dakshina_lexicon(data, "train"))
    mined = usable(sources.aksharantar(data))
    chat = usable(lexicon.chat_words() + loanwords())
    verbs = [_sounds(form) for form in lexicon.verb_forms()]
    wikipedia = _sentences(sources.wikipedia(data))
    spoken = _sentences(sources.stories(data) + sources.hold_comments(data))
    # Dakshina's words are not counted: the weights would learn that its tuning words are absent.
    counts = {
        "wikipedia": Counter(word for sentence in wikipedia for word in sentence),
        "news": _by_sounds(sources.news_counts(data) + Counter(telugu for _, telugu in mined)),
        "spoken": Counter(word for sentence in spoken for word in sentence),
        "listed": Counter(verbs + [_sounds(telugu) for _, telugu in lexicon.chat_words()]),
    }
    logarithms = [{w: math.log1p(n) for w, n in counts[name].items()} for name in COUNT_COLUMNS]
    arrays = word_table("counts", logarithms) | _neighbours(wikipedia + spoken)
    arrays |= letter_model("letters", [set().union(*counts.values())], LETTER_MIN_COUNTS)
    arrays |= _lexicon(set(sources.dakshina_lexicon(data, "dev")))

    common = [word for word, _ in counts["spoken"].most_common(SAMPLED_WORDS)]
    tested_sounds = set(map(_sounds, tested))
    aligned = align(
        [(plain(latin), _sounds(telugu)) for latin, telugu in dakshina + mined + chat]
        + _sample_spellings([word for word in verbs + common if word not in tested_sounds], rng)
    )
    # Dakshina's own splits keep the forms of one word together, and so does this one.
    tuning = [pair for pair in dakshina[::2] + chat if sources.part_of(pair[1][:5]) == "tune"]
    left_out = {_sounds(telugu) for _, telugu in tuning}
    first = pair_model([pairs for (_, sounds), pairs in aligned.items() if sounds not in left_out])
    arrays |= _fit(arrays | first, tuning, _tuning_sentences(data, tested, rng))
    np.savez_compressed(MODEL_FILE, allow_pickle=False, **arrays, **pair_model([*aligned.values()]))
    typer.echo(f"Wrote {MODEL_FILE.name}: {len(aligned):,} spellings")


def _fit(
    arrays: dict[str, np.ndarray], words: list[Pair], sentences: list[list[Pair]]
) -> dict[str, np.ndarray]:
    fitted = {"weights": np.zeros(0), "context_weight": np.array(0.0)}
    running_words = [pair for sentence in sentences[::2] for pair in sentence]
    fitted["weights"] = fit_weights(Speller(arrays | fitted), words, running_words)
    context_weight = fit_context_weight(Speller(arrays | fitted), sentences[1::2])
    return fitted | {"context_weight": np.array(context_weight)}


def _sentences(texts: Iterable[str]) -> list[list[str]]:
    pieces = (piece for text in texts for piece in SENTENCE_END.split(text))
    sentences = filter(None, map(TELUGU_WORD.findall, pieces))
    return [[_sounds(word) for word in sentence] for sentence in sentences]


def _by_sounds(counts: Mapping[str, int]) -> Counter[str]:
    merged: Counter[str] = Counter()
    for word, count in counts.items():
        merged[_sounds(word)] += count
    return merged


def _sample_spellings(words: Iterable[str], rng: Random) -> list[tuple[str, str]]:
    return [(spell_sounds(word, Habits.sample(rng), rng), word) for word in words]


def _neighbours(sentences: Sequence[list[str]]) -> dict[str, np.ndarray]:
    """How much more often than chance each pair of words stands side by side."""
    words = Counter(word for sentence in sentences for word in [*sentence, END])
    pairs = Counter(pair for sentence in sentences for pair in pairwise([*sentence, END]))
    total = words.total()
    affinities = {
        f"{before} {after}": math.log((count + 0.5) / (words[before] * words[after] / total + 0.5))
        for (before, after), count in pairs.items()
        if count >= RAREST_NEIGHBOURS
    }
    return word_table("neighbours", [{pair: a for pair, a in affinities.items() if a > 0}])


def _lexicon(tested: set[Pair]) -> dict[str, np.ndarray]:
    """The spellings answered by look-up. Those that Dakshina's dev lexicon tests are decoded."""
    pairs = [*lexicon.chat_words(), *loanwords(), *lexicon.inflected_loanwords()]
    pairs += lexicon.english_words()
    decoded = {latin for latin, _ in tested.intersection(pairs)}
    readings = defaultdict(list)
    for latin, telugu in dict.fromkeys(pairs):
        if latin not in decoded:
            readings[plain(latin)].append(_sounds(telugu))
    text = "\n".join(" ".join([latin, *sounds]) for latin, sounds in readings.items())
    return {"lexicon": np.frombuffer(text.encode(), np.uint8)}


def _tuning_sentences(data: Path, tested: set[str], rng: Random) -> list[list[Pair]]:
    """Human romanizations of Wikipedia, and sampled ones of comments that no count includes."""
    sentences = sources.dakshina_sentences(data, "tune")
    for comment in sources.youtube_comments(data):
        habits = Habits.sample(rng)
        words = TELUGU_WORD.findall(comment)[:20]
        sentences.append([(spell_sounds(_sounds(word), habits, rng), word) for word in words])
    return [[(plain(a), b) for a, b in words if a and b not in tested] for words in sentences]


if __name__ == "__main__":
    typer.run(main)
