"""What the reader adds for Telugu: the vote of runs of letters."""

import numpy as np

from models.humor.inputs import OUTPUTS, reader_text
from models.humor.votes import votes_of


def test_the_vote_tells_grief_from_plans_and_leaves_other_outputs():
    sad = []
    for text in ("మా నాన్న నిన్న చనిపోయారు", "రేపు సాయంత్రం కలుద్దాం"):
        logits = np.zeros(len(OUTPUTS))
        votes_of("te").mix_into(logits, text)
        assert logits[OUTPUTS.index("laugh")] == 0
        sad.append(logits[OUTPUTS.index("sad")])
    assert sad[0] > 0 > sad[1]
    assert votes_of("en") is None


def test_emoji_are_named_beside_telugu():
    assert reader_text("సరే 😂") == "సరే :joy:"
