"""Make puns in Telugu: a side of the subject, a set-up on one sense, and a turn to the other."""

import random
from collections.abc import Iterator
from itertools import product

from models.results import Answer, Pun, Skip
from models.telugu.assembling import Assembler, fitted
from models.telugu.finding import Mention
from models.telugu.spellings import in_script
from models.telugu.subjects import SLOT, wordplays

LATER_PART = 0.06
"""What each place down a list of set-ups or of turns costs."""


class TeluguPunMaker(Assembler[Pun]):
    def puns(
        self, topic: str, count: int, rng: random.Random, skip: Skip | None = None
    ) -> Answer[Pun]:
        """Up to `count` puns on a cleaned topic, the best first. Raises `Refused`."""
        return self.answer(topic, count, rng, skip)

    def candidates(self, mention: Mention) -> Iterator[tuple[Pun, str]]:
        for link, fit in fitted(mention, lambda owner: owner.wordplays):
            play = wordplays()[link.part]
            word, senses = (
                in_script(play.word),
                (in_script(play.senses[0]), in_script(play.senses[1])),
            )
            for (i, setup), (j, turn) in product(enumerate(play.setups), enumerate(play.turns)):
                text = in_script(f"{setup} {turn}".replace(SLOT, link.phrase))
                yield (
                    Pun(text, word, senses, round(fit - LATER_PART * (i + j), 3), "live"),
                    link.part,
                )
