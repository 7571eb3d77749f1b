"""The prompts that the generator is trained on and served with."""

from collections.abc import Sequence


def plan_prompt(subject: str, situation: str, phrase: str) -> str:
    """Ask for a sentence that puts a subject in a situation and ends on a phrase."""
    return f"who: {subject}; what: {situation or 'unknown'}; end: {phrase}"


def keyword_prompt(keywords: Sequence[str]) -> str:
    """Ask, as AmbiPun does, for a sentence with these words in this order."""
    return f"generate sentence: {', '.join(keywords)}"


def association_prompt(word: str) -> str:
    """Ask, after one worked example, for words that go with `word`."""
    return f"keywords for laptop: screen, battery, typing. keywords for {word}:"
