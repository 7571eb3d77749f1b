"""Keeps a word's last consonant apart from its ending, as Telugu is written: ఫోన్‌లో."""

import re
from collections.abc import Callable

from models.telugu.script import CONSONANT, from_sounds, to_sounds

NON_JOINER = "\u200c"
# The plural is not here, since it is written joined: ఫోన్లు, ఫోన్లలో.
_ENDINGS = """లో లోనే లోనూ లోని లోకి లోంచి లోనా లోనో లోపు కి కీ కే కు కూ కా ని ను నే తో తోనే తోనూ తోటి
    గా గానే పై పైన లా లాగా లాంటి నుంచి నుండి కోసం మీద గారు గారి గాడు గాడి"""
_STEM_AND_ENDING = re.compile(f"(.{{2,}}{CONSONANT})({'|'.join(map(to_sounds, _ENDINGS.split()))})")
MARGIN_NATS = 0.5


def write(sounds: str, commonness: Callable[[str], float]) -> str:
    """A word in Telugu script. Its stem stands apart if that is a word, and about as common.

    So ఫోన్‌లో has a non-joiner and ఇంట్లో has none, for ఇంట్ is no word.
    """
    if parts := _STEM_AND_ENDING.fullmatch(sounds):
        stem, ending = parts.groups()
        alone, whole = commonness(stem), commonness(sounds)
        may_be_native = ending[0] in (stem[-1], "ల", "న")  # పనుల్ని, గూట్లో
        if alone + MARGIN_NATS >= whole and (alone or not may_be_native):
            return from_sounds(stem) + NON_JOINER + from_sounds(ending)
    return from_sounds(sounds)
