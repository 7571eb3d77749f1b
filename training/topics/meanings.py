"""Work out a word's parts of speech and usual meaning from its WordNet senses."""

from functools import cache

from models.text.vocabulary import Trait
from training.wordnet import Sense, Synset, WordNet

BARRED = Trait.PERSON | Trait.GROUP | Trait.BODY | Trait.ILLNESS | Trait.VIOLENCE

_PARTS_OF_SPEECH = {"n": Trait.NOUN, "v": Trait.VERB, "a": Trait.ADJECTIVE, "r": Trait.ADVERB}
# WordNet's lexicographer files: animals, artifacts, body, food, people, plants.
_LEXFILES = {
    5: Trait.CONCRETE,
    6: Trait.CONCRETE,
    8: Trait.BODY,
    13: Trait.CONCRETE,
    18: Trait.PERSON,
    20: Trait.CONCRETE,
}
# Attributes, knowledge, feelings, food, weather, states, substances.
_UNCOUNTED_LEXFILES = {7, 9, 12, 13, 19, 26, 27}
_ROOTS = {
    "person%1:03:00::": Trait.PERSON,
    "people%1:14:00::": Trait.GROUP,
    "social_group%1:14:00::": Trait.GROUP,
    "ethnic_group%1:14:00::": Trait.GROUP,
    "race%1:14:00::": Trait.GROUP,
    "country%1:15:00::": Trait.GROUP,
    "ill_health%1:26:00::": Trait.ILLNESS,
    "pathological_state%1:26:00::": Trait.ILLNESS,
    "disorder%1:26:03::": Trait.ILLNESS,
    "disability%1:26:00::": Trait.ILLNESS,
    "symptom%1:26:00::": Trait.ILLNESS,
    "mental_illness%1:26:00::": Trait.ILLNESS,
    "killing%1:04:00::": Trait.VIOLENCE,
    "war%1:04:00::": Trait.VIOLENCE,
    "violence%1:04:01::": Trait.VIOLENCE,
    "atrocity%1:04:00::": Trait.VIOLENCE,
    "maltreatment%1:04:00::": Trait.VIOLENCE,
    "terrorism%1:04:00::": Trait.VIOLENCE,
    "felony%1:04:00::": Trait.VIOLENCE,
    "calamity%1:11:00::": Trait.VIOLENCE,
    "death%1:11:00::": Trait.VIOLENCE,
}
_USUAL_SHARE = 0.4


def traits_of(word: str, senses: list[Sense], wordnet: WordNet) -> Trait:
    """The word's parts of speech, and each kind of meaning that is usual for it as a noun."""
    traits = Trait(0)
    for sense in senses:
        traits |= _PARTS_OF_SPEECH[sense.synset.pos]
    nouns = [sense for sense in senses if sense.synset.pos == "n"]
    if not nouns:
        return traits
    if _weight(nouns) >= _weight(senses) / 2:
        traits |= Trait.MOSTLY_NOUN
    common = [sense for sense in nouns if word in sense.synset.words]
    if not common:
        traits |= Trait.NAME
    nouns = common or nouns
    kinds = [_kinds(sense.synset, wordnet) for sense in nouns]
    traits |= kinds[0]
    for kind in {kind for found in kinds for kind in found}:
        having = [sense for sense, found in zip(nouns, kinds, strict=True) if kind in found]
        if _weight(having) >= _USUAL_SHARE * _weight(nouns):
            traits |= kind
    return traits


def is_also_name(word: str, wordnet: WordNet) -> bool:
    """Whether the word is a proper name in one of its senses."""
    return any(word not in sense.synset.words for sense in wordnet.senses.get(word, []))


def is_substance(word: str, wordnet: WordNet) -> bool:
    """Whether the noun's first sense is of a kind that is seldom counted."""
    nouns = (s.synset for s in wordnet.senses.get(word, []) if s.synset.pos == "n")
    first = next((synset for synset in nouns if word in synset.words), None)
    return first is not None and first.lexfile in _UNCOUNTED_LEXFILES


def _weight(senses: list[Sense]) -> float:
    return sum(sense.count + 1 / sense.rank for sense in senses)


def _kinds(synset: Synset, wordnet: WordNet) -> Trait:
    return _LEXFILES.get(synset.lexfile, Trait(0)) | _inherited(synset, wordnet)


@cache
def _inherited(synset: Synset, wordnet: WordNet) -> Trait:
    kinds = _roots(wordnet).get(synset, Trait(0))
    for parent in wordnet.linked(synset, "@") + wordnet.linked(synset, "@i"):
        kinds |= _inherited(parent, wordnet)
    return kinds


@cache
def _roots(wordnet: WordNet) -> dict[Synset, Trait]:
    by_key = {sense.key: sense.synset for senses in wordnet.senses.values() for sense in senses}
    return {by_key[key]: kind for key, kind in _ROOTS.items()}
