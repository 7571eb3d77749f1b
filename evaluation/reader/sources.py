"""What the reader is tested on. None of it is trained or tuned on."""

from pathlib import Path

from models.languages import DEFAULT, OTHER
from models.languages.identify import identify
from training.corpora import read_jsonl
from training.reader.chats import Chat, read_chats, share_of
from training.reader.sources import alone, laughter_log
from training.telugu.sources import youtube_comments

SETS = Path(__file__).with_name("sets")


def written(name: str) -> list[Chat]:
    """A model-written set, whose writer saw no training text."""
    return list(read_chats(*sorted(SETS.glob(f"{name}*.txt"))))


def slack(data: Path) -> list[Chat]:
    """The only log that has members' laugh reactions."""
    return list(laughter_log(data, "futureofcoding_slack", counts=("react_laugh",)))


def distress(data: Path) -> dict[str, list[Chat]]:
    """Help seekers' first turns, and the titles of posts on depression and suicide."""
    seekers = read_jsonl(data / "distress/esconv.jsonl.gz")
    titles = read_jsonl(data / "distress/sdcnl_titles.jsonl.gz")
    return {
        "ESConv": [
            alone(row["text"])
            for row in seekers
            if row["role"] == "seeker" and row["turn"] <= 5 and len(row["text"]) > 50
        ],
        "SDCNL": [alone(row["text"]) for row in titles if len(row["text"].split()) >= 5],
    }


def telugu_posts(data: Path) -> dict[str, list[Chat]]:
    posts = read_jsonl(data / "telugu/tenglish_icon/icon_te_en.jsonl.gz")
    sources = {"ICON": [row["text"] for row in posts], "YouTube": youtube_comments(data)}
    return {
        name: [
            alone(text)
            for text in dict.fromkeys(texts)
            if share_of(text) >= 0.5 and identify(text) not in (DEFAULT, OTHER)
        ]
        for name, texts in sources.items()
    }
