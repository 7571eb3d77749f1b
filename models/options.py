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
    is_server: bool = False
    """Live puns then hold nothing up: they are fetched in the background, and written last."""
