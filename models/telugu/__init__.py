"""Telugu, in its own script and romanized."""

from pathlib import Path

from models.pack import Locale, Pack, Transliterator, lazy
from models.telugu.script import TELUGU_WORD

PACK = Pack(
    Path(__file__).parent,
    (
        Locale("te", "తెలుగు", letter="t", aliases=("telugu",), script=TELUGU_WORD.pattern),
        Locale(
            "te-Latn",
            "Tenglish",
            letter="r",
            aliases=("tinglish", "telugish"),
            latin_column="te",
            loan_endings="lo(?:ne|ki)?|k[iu]|ni|th?o|l(?:u|a[kn]i)|ga",
            write=lazy("models.telugu.spellings:in_tenglish"),
        ),
    ),
    transliterator=Transliterator(
        "telugu", "Write in Telugu script", lazy("models.telugu.transliterate:transliterate")
    ),
    joke_maker=lambda _: lazy("models.telugu.jokes:TeluguJokeMaker")(),
    pun_maker=lazy("models.telugu.puns:TeluguPunMaker"),
    topic_words=15,
    english_topic=lazy("models.telugu.glossary:english_topic"),
    is_subject=lazy("models.telugu.finding:is_subject"),
    topic_lead_ins=("నా", "మా", "ఒక"),
    topic_sign_offs=("gurinchi", "గురించి", "meeda", "మీద"),
    plural_ending="లు",
    sound_key=lazy("models.telugu.romanize:sound_key"),
)
