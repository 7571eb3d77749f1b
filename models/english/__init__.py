"""English. Its jokes and puns come from `models.jokes` and `models.puns`."""

from pathlib import Path

from models.pack import Locale, Pack, lazy

PACK = Pack(
    Path(__file__).parent,
    (Locale("en", "English", letter="e", aliases=("english",)),),
    joke_maker=lazy("models.jokes.maker:JokeMaker"),
    topic_lead_ins=("about", "regarding", "a", "an", "the", "my", "our", "your", "some"),
    topic_sign_offs=("please", "pls", "plz"),
)
