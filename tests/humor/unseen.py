"""Model-written messages that no training run has seen."""

JOKE = "my gym membership and i are in a long distance relationship"
PLAIN = "can someone send the notes from today"
TELUGU_JOKE = "naa bike ki petrol kanna nenu thosina kilometers ye ekkuva, adi naaku gym membership"
