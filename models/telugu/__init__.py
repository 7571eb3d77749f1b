"""Telugu, in its own script and romanized."""

from pathlib import Path

from models.pack import Locale, Pack, Transliterator, lazy
from models.telugu.script import TELUGU_WORD

# The words of "pelli meeda oka joke cheppu ra".
_ABOUT = "(?:m(?:ee|i|e)dh?a|pai(?:na)?|gurin[cs]hi|మీద|పైన?|గురించి)"
_ADDRESS = "(?:(?:orey?|arey?|bro|anna|naa?ku|ఒరేయ్|అన్నా|నాకు) )"
_A_JOKE = (
    "(?:(?:ok+a|o|e+dh?aina|inko|manchi|ch?inna|comedy|telugu|ఒక|ఓ|ఏదైనా|ఇంకో|మంచి|చిన్న|తెలుగు) )*"
    "(?:jok(?:es?|u|ulu)|puns?|జోక్స్|జోక్|జోకులు|జోకు|పన్)(?: okati| ఒకటి)?"
)
_TELL = (
    "(?:chep+(?:u|andi|ava|avaa|ara|ra)|ve[iy]+(?:u|andi|ava)?|kaa?vaa?li|vadh?ulu|unte chep+u"
    "|చెప్ప(?:ు|ండి|వా|రా)|వెయ్యి|వేయి|వెయ్|వేయండి|కావాలి|వదులు)"
    "(?: (?:raa?|bro|anna|mama|mawa|please|pls|రా|బ్రో|అన్నా|మామా))*"
)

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
    topic_lead_ins=("నా", "మా", "ఒక", f"{_ADDRESS}*{_A_JOKE} {_TELL}"),
    topic_sign_offs=(
        f"(?:{_ABOUT} )?{_A_JOKE} {_TELL}",
        f"{_ABOUT}(?: {_A_JOKE}| (?:okati |ఒకటి )?{_TELL})?",
    ),
    plural_ending="లు",
    sound_key=lazy("models.telugu.romanize:sound_key"),
)
