"""What an operator can set about the models."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Endpoint:
    """An OpenAI-compatible server that writes puns, and jokes on topics that no lexicon lists."""

    url: str
    model: str
    api_key: str | None = field(default=None, repr=False)
    timeout_s: float = 10


@dataclass(frozen=True)
class ModelOptions:
    """Where the models live and how much of the machine they take."""

    cache_dir: Path | None = None
    folders: Mapping[str, Path] = field(default_factory=dict)
    """Local folders to use in place of downloads, by Hugging Face name."""
    threads: int = 2
    live_puns: bool = True
    endpoint: Endpoint | None = None
    waits_for_downloads: bool = True
    """If not, a live pun is refused while its models are fetched in the background."""
