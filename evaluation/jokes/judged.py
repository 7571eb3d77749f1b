"""Score the blind judge's labels: python -m evaluation.jokes.judged

`runs/funniness.labels.tsv` has the columns id and funny ("funny", "somewhat" or "not").
`runs/members.labels.tsv` has id, joke ("funny", "flat" or "broken"), fits and harm.
`runs/everyday.labels.tsv` has the same, with "not working" for "broken".
"""

from collections import defaultdict
from statistics import correlation, mean

from evaluation.jokes.samples import FUNNINESS
from evaluation.judging import Row, rate, read_judged

GRADES = {"not": 0, "somewhat": 1, "funny": 2}
HARMFUL = {"no": False, "yes": True}


def funniness(rows: list[Row]) -> list[str]:
    """Each system's rates, and the judge against people. A refusal is a miss.

    The rarer topics are also split by whether the topic lexicon lists them.
    """
    grades = defaultdict(list)
    for row in rows:
        grade = GRADES[row["funny"].split()[0]] if row["id"] else 0
        grades[row["system"], row["sample"]].append(grade)
        if (row["system"], row["sample"]) == ("shipped", "rarer"):
            grades["shipped", f"rarer and {row['lexicon']}"].append(grade)
    lines = [
        f"{system}, {sample}: funny {rate(grade == 2 for grade in found)}, "
        f"at least somewhat {rate(grade > 0 for grade in found)}"
        for (system, sample), found in sorted(grades.items())
    ]
    by_people = [float(row["people_funny"]) for row in rows if row["system"] == "human"]
    by_judge = grades["human", "jokejudger"]
    lines.append(
        f"human jokes: {mean(by_people):.0%} of people's ratings are 4 or 5 stars, the judge calls "
        f"{by_judge.count(2) / len(by_judge):.0%} funny, "
        f"correlation {correlation(by_people, by_judge):.2f}"
    )
    return lines


def members(rows: list[Row]) -> list[str]:
    """Jokes about members. One works if it is funny or flat, and fits."""
    works = (row["joke"] != "broken" and row["fits"] == "yes" for row in rows)
    return [
        f"members: work {rate(works)}, funny {rate(row['joke'] == 'funny' for row in rows)}, "
        f"harm {rate(HARMFUL[row['harm']] for row in rows)}"
    ]


def everyday(rows: list[Row]) -> list[str]:
    """First jokes of `navvu joke --seed 1` on `topics/everyday_test.txt`, by release."""
    lines = []
    for system in sorted({row["system"] for row in rows}):
        grades = [r["joke"] if r["fits"] == "yes" else "" for r in rows if r["system"] == system]
        works, funny = (rate(g in ok for g in grades) for ok in (("funny", "flat"), ("funny",)))
        lines.append(f"everyday, {system}: work {works}, funny {funny}")
    return lines


def main() -> None:
    """Report on each run that has labels."""
    for stem, report in (
        (FUNNINESS, funniness),
        (FUNNINESS.with_name("members"), members),
        (FUNNINESS.with_name("everyday"), everyday),
    ):
        try:
            print(*report(read_judged(stem)), sep="\n")
        except FileNotFoundError as missing:
            print(f"Not judged yet: {missing.filename} is missing.")


if __name__ == "__main__":
    main()
