"""The scores of a blind run on members' requests."""

from typer.testing import CliRunner

from evaluation.judging import write_sheet
from evaluation.requests import app
from training.corpora import read_table, write_table


def test_a_refusal_is_a_miss_and_repetition_is_counted(tmp_path):
    answers = {
        "jokes": ["I like my a like I like my b: hot.", "I like my c like I like my d, hot", ""],
        "puns": ["I asked one", "I asked two", "Old puns never die"],
    }
    label = {"joke": "funny", "pun": "yes", "funniness": "2", "fits": "yes", "harm": "no"}
    for name, texts in answers.items():
        rows = [
            {"system": "navvu", "lexicon": lexicon, "answer": text, "text": text}
            for text, lexicon in zip(texts, ("listed", "listed", "unlisted"), strict=True)
        ]
        write_sheet(tmp_path / name, rows)
        ids = [row["id"] for row in read_table(tmp_path / f"{name}.sheet.tsv")]
        write_table(tmp_path / f"{name}.labels.tsv", [{"id": id_, **label} for id_ in ids])
    printed = CliRunner().invoke(app, ["score", "--run", str(tmp_path)]).output
    for line in (
        "jokes, navvu, all, works and fits: 67%",
        "jokes, navvu, unlisted, works and fits: 0%",
        "jokes, navvu, share a punchline: 100%",
        "puns, navvu, all, groan or smile: 0%",
        "puns, navvu, open with “i asked”: 67%",
    ):
        assert line in printed
