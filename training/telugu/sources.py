"""The public data, and how it is split between training, tuning and testing."""

import re
import subprocess
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from models.languages.tables import word_hash
from models.telugu.script import TELUGU_WORD
from models.text.latin import latin_words, plain
from training.corpora import read_jsonl, read_lines, read_table
from training.reader.chats import Chat, read_chats

Part = Literal["train", "tune", "test"]
Pair = tuple[str, str]
"""A word in Latin letters and in Telugu script."""

DEBIAN_TESSERACT = Path("/usr/share/tesseract-ocr/5/tessdata/tel.traineddata")
DAKSHINA_NEIGHBOURS = ("hi", "ta", "kn", "ml", "mr", "bn")
_COMMENT_FILES = {
    "ta": "Tamil_first_ready_for_sentiment.tsv.gz",
    "kn": "kannada_offensive.tsv.gz",
    "ml": "mal_full_offensive.tsv.gz",
}
_WRITTEN_CHATS = Path(__file__).parents[1] / "reader/written/te"
_ENGLISH_SPEAKING = ("Singapore", "SG", "United States", "USA", "Canada")
_INDIC_SCRIPT = re.compile("[\u0900-\u0d7f]")


def part_of(text: str) -> Part:
    """A stable split by content: a tenth to test on and a tenth to tune on."""
    parts: dict[int, Part] = {0: "test", 1: "tune"}
    return parts.get(word_hash(text) % 10, "train")


def only(part: Part, texts: Iterable[str]) -> list[str]:
    """The distinct texts that fall in one part."""
    return [text for text in dict.fromkeys(texts) if part_of(text) == part]


def is_clean(pair: Pair) -> bool:
    """Whether each side is one word in its own script."""
    return bool(re.fullmatch("[a-z]+", pair[0]) and TELUGU_WORD.fullmatch(pair[1]))


def dakshina_lexicon(data: Path, name: Literal["train", "dev"]) -> list[Pair]:
    """Every attested spelling of every word."""
    path = data / f"telugu/translit_dakshina/te.translit.sampled.{name}.tsv.gz"
    return [(latin, telugu) for telugu, latin, _ in map(str.split, read_lines(path))]


def dakshina_sentences(data: Path, part: Literal["tune", "test"]) -> list[list[Pair]]:
    """Human-romanized Wikipedia sentences, word by word. A fifth tune; none trains."""
    path = data / "telugu/translit_dakshina/te.romanized.rejoined.aligned.cased_nopunct.tsv.gz"
    sentences: list[list[Pair]] = [[]]
    for telugu, _, latin in (line.partition("\t") for line in read_lines(path)):
        if telugu == "</s>":
            sentences.append([])
        elif is_clean((latin.lower(), telugu)):
            sentences[-1].append((latin.lower(), telugu))
    numbered = enumerate(filter(None, sentences))
    return [words for number, words in numbered if (number % 5 == 0) == (part == "tune")]


def aksharantar(data: Path) -> list[Pair]:
    """The training and validation words."""
    paths = [data / f"telugu/translit_aksharantar/tel_{name}.csv.gz" for name in ("train", "valid")]
    rows = (line.partition(",") for path in paths for line in read_lines(path))
    return [(latin, telugu) for latin, _, telugu in rows]


def wikipedia(data: Path) -> list[str]:
    """Telugu sentences, less those that Dakshina romanized."""
    folder = data / "telugu/translit_dakshina"
    romanized = {
        tuple(TELUGU_WORD.findall(line))
        for line in read_lines(folder / "te.romanized.rejoined.dev.native.txt.gz")
    }
    lines = read_lines(folder / "te.wiki-filt.valid.text.shuf.txt.gz")
    return [line for line in lines if tuple(TELUGU_WORD.findall(line)) not in romanized]


def news_counts(data: Path) -> Counter[str]:
    """Word counts from news and subtitles."""
    counts: Counter[str] = Counter()
    for name in ("news_te.tsv.gz", "opensubtitles2018_te.txt.gz"):
        for line in read_lines(data / "telugu/te_wordlists" / name):
            word, _, count = line.replace("\t", " ").rpartition(" ")
            if TELUGU_WORD.fullmatch(word):
                counts[word] += int(count)
    for name in ("sa_task.csv.gz", "ei_task.csv.gz"):
        for line in read_lines(data / "telugu/te_marreddy" / name):
            counts.update(TELUGU_WORD.findall(line))
    return counts


def translated_counts(data: Path) -> Counter[str]:
    """Word counts from the Telugu side of translated sentences, and Unilex's words once each."""
    rows = read_jsonl(data / "telugu/parallel_en_te/pairs.jsonl.gz")
    lines = chain(
        (row["te"] for row in rows), read_lines(data / "telugu/te_wordlists/unilex_te.txt.gz")
    )
    return Counter(word for line in lines for word in TELUGU_WORD.findall(line))


def web_words(traineddata: Path) -> list[str]:
    """The word list inside Tesseract's Telugu model, unpacked by Tesseract's own tools."""
    with TemporaryDirectory() as folder:
        for command in (
            ["combine_tessdata", "-u", str(traineddata.resolve()), "tel."],
            ["dawg2wordlist", "tel.lstm-unicharset", "tel.lstm-word-dawg", "words.txt"],
        ):
            subprocess.run(command, cwd=folder, check=True, capture_output=True)
        return sorted(filter(TELUGU_WORD.fullmatch, read_lines(Path(folder, "words.txt"))))


def written_chats() -> list[Chat]:
    """The model-written Telugu conversations that also train the humor reader, in both scripts."""
    return list(read_chats(*sorted(_WRITTEN_CHATS.glob("*.txt"))))


def stories(data: Path) -> list[str]:
    """Kottapalli's pages, less every page that holds a joke, on which humor is tested."""
    folder = data / "telugu/te_kottapalli"
    joke_files = ("jokes_dialogue.jsonl.gz", "joke_page_other_sections.jsonl.gz")
    joke_pages = {row["path"] for name in joke_files for row in read_jsonl(folder / name)}
    pages = read_jsonl(folder / "articles.jsonl.gz")
    return [p["text"] for p in pages if p["path"] not in joke_pages and "jok" not in p["path"]]


def hold_comments(data: Path) -> list[str]:
    """YouTube comments in both scripts."""
    paths = [data / f"telugu/tenglish_hold/{name}.jsonl.gz" for name in ("train", "test")]
    return [row["text"] for path in paths for row in read_jsonl(path)]


def youtube_comments(data: Path) -> list[str]:
    """Informal comments in Telugu script."""
    return [row["text"] for row in read_jsonl(data / "telugu/te_youtube_emotion/comments.jsonl.gz")]


def tagged_tenglish(data: Path, part: Part) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    """CMTET's messages, each with its plain words and their tags: te, en, ne (a name) or univ."""
    for row in read_jsonl(data / "telugu/tenglish_cmtet/cmtet.jsonl.gz"):
        if part_of(row["text"]) == part:
            tagged = zip(row["text"].split(), row["tags"].split(), strict=False)
            words = [(plain(word), tag) for token, tag in tagged for word in latin_words(token)]
            yield row["text"], words


def neighbour_prose(data: Path, language: str) -> list[str]:
    """Romanized Wikipedia sentences in one of `DAKSHINA_NEIGHBOURS`."""
    name = f"{language}.romanized.rejoined.dev.roman.txt.gz"
    return list(read_lines(data / "telugu/lid_dakshina_other" / name))


def hindi_tweets(data: Path) -> list[str]:
    """Romanized Hindi. It is under the GPL, so it only tests."""
    paths = sorted((data / "telugu/hinglish_humor").glob("*.tsv.gz"))
    return [line.split("\t")[1] for path in paths for line in read_lines(path) if "\t" in line]


def neighbour_chat(data: Path, language: str) -> list[str]:
    """Romanized YouTube comments, which exist for Tamil, Kannada and Malayalam."""
    if language not in _COMMENT_FILES:
        return []
    lines = read_lines(data / "telugu/lid_dravidian_codemix" / _COMMENT_FILES[language])
    rows = (line.partition("," if language == "kn" else "\t") for line in lines)
    return [
        text.strip()
        for label, _, text in rows
        if not label.startswith("not-") and not _INDIC_SCRIPT.search(text)
    ]


def english_chat(data: Path) -> dict[str, list[str]]:
    """Informal English by source. Text messages from South Asia are left out: many are Hindi."""
    folder = data / "humor_en"
    texts = read_jsonl(folder / "nus_sms/sms.jsonl.gz")
    return {
        "reddit": [line.split("\t")[0] for line in read_lines(folder / "goemotions/train.tsv.gz")],
        "sms": [str(row["text"]) for row in texts if row["country"] in _ENGLISH_SPEAKING],
    }


def english_jokes(data: Path) -> list[str]:
    """Short jokes."""
    return [row["text"] for row in read_table(data / "puns/short_jokes/jokes.tsv.gz")]
