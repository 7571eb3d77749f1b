"""Write the common nouns that the tables of jokes list, which no added title may take over."""

from models.jokes.knowledge import Knowledge
from models.topics.precedence import LISTED_NOUNS


def listed_nouns() -> list[str]:
    knowledge = Knowledge.load()
    rows = zip(knowledge.noun_keys, knowledge.noun_forms, knowledge.noun_listed, strict=True)
    return sorted(key for key, form, is_listed in rows if is_listed and form.islower())


if __name__ == "__main__":
    LISTED_NOUNS.write_text("\n".join(listed_nouns()) + "\n", encoding="utf-8")
