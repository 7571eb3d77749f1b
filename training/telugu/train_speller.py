"""Builds the transliterator: `python -m training.telugu.train_speller DATA`."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cache, partial
from itertools import chain
from pathlib import Path
from random import Random
from typing import Annotated

import numpy as np
import torch
import typer

from models.languages.tables import word_hash
from models.telugu.context import GAP
from models.telugu.loans import loanwords
from models.telugu.readings import COUNT_COLUMNS, Proposer
from models.telugu.script import TELUGU_WORD, to_sounds
from models.telugu.speller import Speller
from models.telugu.transliterate import CLAUSE_END, MODEL_FILE, Clause, by_clause, telugu_only
from models.text.latin import TOKEN, plain
from training.corpora import DataFolder
from training.telugu import lexicon, sources
from training.telugu.answers import answer_table, likeliest_spellings, with_rivals
from training.telugu.context import neighbour_table
from training.telugu.foresight import fit_foresight
from training.telugu.ngrams import letter_model, save_arrays, word_table
from training.telugu.noise import Habits, drop_vowels, spell_sounds
from training.telugu.pair_model import Spelling, align, pair_model
from training.telugu.rescoring import Example, examples, fit_context_weight, fit_ranker
from training.telugu.skeletons import skeleton_table
from training.telugu.sources import Pair

LETTER_MIN_COUNTS = (1, 1, 1, 2, 3, 4)
SAMPLED_WORDS = 12_000
"""How many of the commonest spoken words get a sampled chat spelling."""
FOLDS = 6
CHAT_WEIGHT = 20
"""How many words of other text a word of chat counts as, in choosing the words to look up."""
DROPPING_SHARE = 0.5
FINITE_NATS = 2.0
VERB_WEIGHT = 4

Arrays = dict[str, np.ndarray]
Sentence = list[Spelling]
_sounds = cache(to_sounds)


def main(
    data: DataFolder,
    tesseract: Annotated[
        Path, typer.Option(exists=True, dir_okay=False, help="Tesseract's Telugu model.")
    ] = sources.DEBIAN_TESSERACT,
) -> None:
    """Fit the ranker on words that the rest has not seen, then train the rest on all the words."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    rng = Random(0)
    tested_pairs = set(sources.dakshina_lexicon(data, "dev"))
    tested = {_sounds(telugu) for _, telugu in tested_pairs}

    def usable(pairs: Iterable[Pair]) -> list[Spelling]:
        clean = (
            (plain(latin), _sounds(telugu)) for latin, telugu in filter(sources.is_clean, pairs)
        )
        return [pair for pair in clean if pair[1] not in tested]

    dakshina = usable(sources.dakshina_lexicon(data, "train"))
    mined = usable(sources.aksharantar(data))
    verbs = [_sounds(form) for form in lexicon.verb_forms()]
    wikipedia = _sentences(sources.wikipedia(data))
    spoken = _sentences(sources.stories(data) + sources.hold_comments(data))
    news = _by_sounds(sources.news_counts(data) + sources.translated_counts(data))
    # Dakshina's words are not counted: the ranker would learn that every word is known.
    counts = {
        "wikipedia": Counter(chain(*wikipedia)),
        "news": news + Counter(sounds for _, sounds in mined),
        "web": Counter(map(to_sounds, sources.web_words(tesseract))),
        "spoken": Counter(chain(*spoken)),
        "listed": Counter(verbs + [_sounds(telugu) for _, telugu in lexicon.chat_words()]),
    }
    common = [word for word, _ in counts["spoken"].most_common(SAMPLED_WORDS)]
    sampled = _sample_spellings([word for word in verbs + common if word not in tested], rng)
    aligned = align(dakshina + mined + usable(lexicon.chat_words() + loanwords()) + sampled)
    arrays = pair_model([*aligned.values()]) | answer_table({})
    arrays |= fit_foresight([*aligned.values()])
    arrays |= letter_model("letters", [set().union(*counts.values())], LETTER_MIN_COUNTS)
    texts = list(dict.fromkeys(line.text for chat in sources.written_chats() for line in chat))
    neighbours = partial(neighbour_table, wikipedia, spoken + _sentences(texts))
    arrays |= neighbours([]) | {"context_weight": np.array(0.75)}
    listed = _lexicon(tested_pairs, news)

    # Most of the written chats are in Latin letters, so a first speller has to read them.
    comments = _type_out(_sentences(sources.youtube_comments(data)), rng)
    arrays |= _vocabulary(counts, [])
    words = _unseen_examples(arrays, aligned, dakshina, 0)
    arrays |= fit_ranker(words + _running_examples(arrays, comments, tested, rng))
    arrays |= answer_table(with_rivals(listed, Speller(arrays)))
    read = _read_chats(Speller(arrays), texts, set(verbs))
    chats = _type_out(_sentences(texts), rng) + read

    held_out, counted = chats[::5], [each for place, each in enumerate(chats) if place % 5]
    arrays |= _vocabulary(counts, counted)
    prose = [usable(sentence) for sentence in sources.dakshina_sentences(data, "tune")]
    words = [w for fold in range(FOLDS) for w in _unseen_examples(arrays, aligned, dakshina, fold)]
    running = comments + held_out
    words += _running_examples(arrays, [s for n, s in enumerate(running) if n % 4], tested, rng)
    words += examples(Proposer(arrays), dict.fromkeys(chain(*prose[::2])))
    arrays |= fit_ranker(words)
    arrays |= _vocabulary(counts, chats) | neighbours(_said(read))
    tuning = prose[1::2] + comments[::4] + _with_drops(comments[::4], rng)
    arrays["context_weight"] = np.array(fit_context_weight(arrays, tuning))

    speller = Speller(arrays)
    answers = with_rivals(listed, speller)
    tweets = [text for text, _ in sources.tagged_tenglish(data, "train")]
    clauses = (clause for text in texts + tweets for clause in _clauses(text))
    typed = [letters for clause in clauses for found, letters in clause if found]
    said = Counter(chain(*_said(chats + comments), verbs * VERB_WEIGHT))
    del said[GAP]
    spellings = likeliest_spellings(typed, counts | {"chat": said}, rng)
    arrays |= answer_table(answers | {w: speller.ranked(w) for w in spellings if w not in answers})
    save_arrays(MODEL_FILE, arrays)
    typer.echo(f"Wrote {MODEL_FILE.name}: {len(aligned):,} spellings")


def _vocabulary(others: Mapping[str, Counter[str]], chats: Iterable[Sentence]) -> Arrays:
    """The tables of word counts, and of words by their consonants."""
    counts = {**others, "chat": Counter(chain(*_said(chats)))}
    logarithms = [{w: math.log1p(n) for w, n in counts[name].items()} for name in COUNT_COLUMNS]
    overall: Counter[str] = Counter()
    for name, column in counts.items():
        weight = CHAT_WEIGHT if name in ("chat", "listed") else 1
        overall.update({word: weight * count for word, count in column.items()})
    return word_table("counts", logarithms) | skeleton_table(w for w, _ in overall.most_common())


def _unseen_examples(
    arrays: Arrays, aligned: Mapping[Spelling, list[str]], words: list[Spelling], fold: int
) -> list[Example]:
    """One fold of the words, as read by a decoder that was trained without them."""
    # Dakshina's own splits keep the forms of one word together, and so does this one.
    chosen = [pair for pair in words if word_hash(pair[1][:6]) % FOLDS == fold]
    left_out = {sounds for _, sounds in chosen}
    rest = pair_model([pairs for (_, sounds), pairs in aligned.items() if sounds not in left_out])
    return examples(Proposer(arrays | rest), chosen)


def _running_examples(
    arrays: Arrays, sentences: list[Sentence], tested: set[str], rng: Random
) -> list[Example]:
    """The words of some sentences, in full and with dropped vowels, that the lexicon lacks."""
    listed = {GAP} | {latin for latin, _ in lexicon.chat_words()}
    words = chain(*sentences, *_with_drops(sentences, rng))
    unlisted = (pair for pair in words if pair[0] not in listed and pair[1] not in tested)
    return examples(Proposer(arrays), unlisted)


def _with_drops(sentences: Iterable[Sentence], rng: Random) -> list[Sentence]:
    return [
        [(plain(drop_vowels(a, rng)) if rng.random() < DROPPING_SHARE else a, b) for a, b in words]
        for words in sentences
    ]


def _clauses(text: str) -> list[Clause]:
    return by_clause(text, telugu_only([found for found in TOKEN.finditer(text) if found["word"]]))


def _read_chats(speller: Speller, texts: Iterable[str], verbs: set[str]) -> list[Sentence]:
    """The romanized clauses of some chats, with their sounds."""
    # Print seldom says "I sent" as chat does, పంపా, so a first speller would take it for పంప.
    finite = {verb for verb in verbs if verb.endswith("ఆ") and not verb.endswith("ఇనఆ")}
    sentences = []
    for clause in chain(*map(_clauses, texts)):
        typed = [letters for _, letters in clause]
        choices = [
            [(score + FINITE_NATS * (sounds in finite), sounds) for score, sounds in each]
            for each in map(speller.choices, typed)
        ]
        read = speller.best_path([tuple(sorted(each, reverse=True)) for each in choices])
        sentences.append(list(zip(typed, read, strict=True)))
    return sentences


def _type_out(sentences: Iterable[list[str]], rng: Random) -> list[Sentence]:
    """Each sentence as one random person might type it."""
    writers = ((Habits.sample(rng), sentence) for sentence in sentences)
    return [[(plain(spell_sounds(w, habits, rng)), w) for w in words] for habits, words in writers]


def _said(sentences: Iterable[Sentence]) -> list[list[str]]:
    return [[sounds for _, sounds in sentence] for sentence in sentences]


def _sentences(texts: Iterable[str]) -> list[list[str]]:
    pieces = (piece for text in texts for piece in CLAUSE_END.split(text))
    sentences = filter(None, map(TELUGU_WORD.findall, pieces))
    return [[_sounds(word) for word in sentence] for sentence in sentences]


def _by_sounds(counts: Mapping[str, int]) -> Counter[str]:
    merged: Counter[str] = Counter()
    for word, count in counts.items():
        merged[_sounds(word)] += count
    return merged


def _sample_spellings(words: Iterable[str], rng: Random) -> list[tuple[str, str]]:
    return [(spell_sounds(word, Habits.sample(rng), rng), word) for word in words]


def _lexicon(tested: set[Pair], counts: Mapping[str, int]) -> dict[str, list[str]]:
    """The spellings answered by look-up. Those that Dakshina's dev lexicon tests are decoded."""
    pairs = [*lexicon.chat_words(), *loanwords(), *lexicon.inflected_loanwords()]
    pairs += [*lexicon.english_words(), *lexicon.spoken_loanwords(counts)]
    decoded = {latin for latin, _ in tested.intersection(pairs)}
    readings = defaultdict(list)
    for latin, telugu in dict.fromkeys(pairs):
        if latin not in decoded:
            readings[plain(latin)].append(_sounds(telugu))
    return readings


if __name__ == "__main__":
    typer.run(main)
