"""Model-written messages that no training run has seen."""

JOKE = "then I shall be boarding in nine outfits like a very sweaty onion"
PLAIN = "can someone send the notes from today"
TELUGU_JOKE = (
    "Mana lift nelaki 4 rojule pani chestundi. Daaniki government job ela vachindo adagali"
)
