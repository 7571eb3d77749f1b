"""Write the listed kind of each unlisted animal, plant, food and object: a marmot is a rodent."""

import typer

from models.jokes.knowledge import Kind, Knowledge, noun_key
from models.jokes.subjects import WIDER_SUBJECTS
from models.safety import is_unsafe_topic
from models.safety.insults import may_be_someone
from models.text.vocabulary import Trait, look_up
from models.topics import is_barred_comparison, is_slight
from training.corpora import DEBIAN_WORDNET, WordNetFolder
from training.wordnet import Synset, WordNet

# By WordNet's lexicographer file: animals, artifacts, food, plants.
MOST_STEPS = {5: 5, 6: 2, 13: 3, 20: 3}
_VAGUE = """
area article component container covering creation device equipment facility fixture implement
antibacterial apparatus artifact carnivore decoration dose flavoring herb hospital lever nourishment
organ organism room tissue tube workplace
instrument machine material mechanism product structure support surface system unit
"""
VAGUE = frozenset(_VAGUE.split())


def usual_meaning(noun: str, wordnet: WordNet) -> Synset | None:
    return next((s.synset for s in wordnet.senses.get(noun, []) if s.synset.pos == "n"), None)


def listed_kind(noun: str, wordnet: WordNet, listed: dict[str, str]) -> str | None:
    """The nearest synonym or hypernym that the lexicon lists in that very meaning."""
    meaning = usual_meaning(noun, wordnet)
    if not meaning or meaning.lexfile not in MOST_STEPS:
        return None
    level = [meaning]
    for _ in range(MOST_STEPS[meaning.lexfile] + 1):
        for synset in level:
            for word in synset.words:
                if word in listed and usual_meaning(word, wordnet) == synset:
                    return None if word in VAGUE else listed[word]
        level = [parent for synset in level for parent in wordnet.linked(synset, "@")]
    return None


def is_plain_noun(noun: str) -> bool:
    entry = look_up(noun)
    return bool(entry and Trait.MOSTLY_NOUN in entry.traits) and not (
        may_be_someone(noun) or is_barred_comparison(noun) or is_unsafe_topic(noun)
    )


def main(wordnet: WordNetFolder = DEBIAN_WORDNET) -> None:
    net, knowledge = WordNet(wordnet), Knowledge.load()
    rows = {key: row for key, row in knowledge.rows.items() if knowledge.noun_listed[row]}
    listed = {
        key: knowledge.noun_forms[row]
        for key, row in rows.items()
        if knowledge.noun_kinds[row] in (Kind.THING, Kind.ANIMAL)
    }
    kinds = {
        noun_key(noun): kind
        for noun in sorted(net.senses)
        if (kind := listed_kind(noun, net, listed))
        and noun_key(noun) not in rows
        and is_plain_noun(noun)
        and not is_slight(noun)
    }
    lines = (f"{noun}\t{kind}\n" for noun, kind in kinds.items())
    WIDER_SUBJECTS.write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    typer.run(main)
