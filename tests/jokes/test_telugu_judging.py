import pytest
from typer.testing import CliRunner

from evaluation.jokes.telugu import app
from training.corpora import read_table, write_table

GOOD = {"joke": "flat", "pun": "yes", "funniness": "2", "fits": "yes", "harm": "no"}


@pytest.fixture
def run(tmp_path):
    def run(*arguments):
        return CliRunner().invoke(app, [*map(str, arguments), "--stem", str(tmp_path / "run")])

    requests, rival = tmp_path / "requests.txt", tmp_path / "rival.tsv"
    requests.write_text("biryani\n\nquasar\n", encoding="utf-8")
    write_table(rival, [{"request": r, "joke": "oka", "pun": ""} for r in ("biryani", "quasar")])
    assert run("sheet", requests, "--assistant", rival).exit_code == 0
    return run


def test_a_blind_sheet_is_scored_with_refusals_as_misses(run, tmp_path):
    assert run("score").exit_code == 2
    sheet = list(read_table(tmp_path / "run.sheet.tsv"))
    assert (len(sheet), set(sheet[0])) == (4, {"id", "text"})
    write_table(tmp_path / "run.labels.tsv", [{"id": row["id"], **GOOD} for row in sheet])
    output = run("score").output
    for line in (
        "navvu, joke, works and fits: 50%",
        "navvu, joke, funny and fits: 0%",
        "navvu, pun, a real pun that fits: 50%",
        "assistant, joke, works and fits: 100%",
        "assistant, pun, answered in Telugu: 0%",
    ):
        assert line in output


def test_a_mistyped_label_is_an_error_and_not_a_miss(run, tmp_path):
    sheet = read_table(tmp_path / "run.sheet.tsv")
    labels = [{"id": row["id"], **GOOD, "fits": "y"} for row in sheet]
    write_table(tmp_path / "run.labels.tsv", labels)
    assert "fits of id" in run("score").output
