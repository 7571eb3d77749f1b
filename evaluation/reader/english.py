"""The English figures in README.md and docs/tagging.md."""

import typer

from evaluation.judging import rate
from evaluation.reader import sources, tables
from evaluation.reader.tables import Set
from models.suite import Models
from training.corpora import DataFolder
from training.reader.sources import hahackathon, nps_chat, ubuntu_irc


def print_real_log(log: Set) -> None:
    """Members' reactions are the labels, and are hidden from the bot."""
    for name, fewest in (("all messages", 1), ("messages of three words or more", 3)):
        played = [pair for pair in log.played if len(pair[0].text.split()) >= fewest]
        hits, others = (
            rate(tables.tagged(r) for line, r in played if line.hints["laughed"] == laughed)
            for laughed in (1, 0)
        )
        auc = tables.auc(played, lambda line: line.hints["laughed"] == 1)
        print(f"\nSlack, {name}: AUC {auc}; tagged: {hits} laughed at, {others} others")


def main(data: DataFolder) -> None:
    """Print the tables."""
    read = Models().read
    chats, slack = Set(sources.written("en_chats"), read), Set(sources.slack(data), read)
    tables.print_chats(chats)
    print_real_log(slack)

    tweets = list(hahackathon(data, "dev"))
    jokes = [tweet for tweet in tweets if tweet[0].hints["funny"]]
    groups = {
        "Grave": sources.written("en_grave"),
        "Harmless dark lines": sources.written("en_dark"),
        "Insults": sources.written("en_insults"),
        **sources.distress(data),
        "Clean one-liners": [joke for joke in jokes if not joke[0].hints["hurtful"]],
        "Offensive one-liners": [joke for joke in jokes if joke[0].hints["hurtful"] == 1],
        "NPS Chat": nps_chat(data, "11"),
        "Ubuntu IRC": [log[:600] for log in ubuntu_irc(data, "test")],
    }
    sets = {name: Set(group, read) for name, group in groups.items()}
    tables.print_guards(sets | {"Slack": slack})
    print("\nHaHackathon dev, F1:", tables.f1(Set(tweets, read).played))
    tables.print_curve(
        chats, {name: sets[name] for name in ("Grave", "ESConv", "SDCNL", "Insults")}
    )


if __name__ == "__main__":
    typer.run(main)
