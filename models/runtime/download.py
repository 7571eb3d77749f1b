"""Base models from Hugging Face, checked against the hashes that it files them under."""

import hashlib
import logging
import shutil
from pathlib import Path

from models.runtime.errors import ModelError
from models.runtime.recipes import REVISIONS

log = logging.getLogger(__name__)
BASE_FILES = ("config.json", "tokenizer.json", "model.safetensors")


class Downloads:
    def __init__(self) -> None:
        self._fetched_again: set[Path] = set()

    def folder(self, name: str) -> Path:
        """A sound copy of a model. A file is fetched again only if it is damaged, and only once."""
        for file in BASE_FILES:
            path = _fetch(name, file)
            if _is_sound(path):
                continue
            if path not in self._fetched_again:
                log.warning("The download of %s is damaged; fetching it again.", name)
                _fetch(name, file, again=True)
                self._fetched_again.add(path)
            if not _is_sound(path):
                raise ModelError(f"{path} is damaged, and so was a second download of it.")
        return path.parent


def _fetch(name: str, file: str, again: bool = False) -> Path:
    from huggingface_hub import constants, hf_hub_download

    revision, cache = REVISIONS[name], Path(constants.HF_HUB_CACHE)
    try:
        plan = hf_hub_download(name, file, revision=revision, force_download=again, dry_run=True)
        # The hub would start all the same, and every retry would fill the disk anew.
        if plan.will_download:
            _require_room(cache, plan.file_size or 0, name)
        return Path(hf_hub_download(name, file, revision=revision, force_download=again))
    except ModelError:
        raise
    except Exception as error:  # The hub's errors share no base class.
        cause = getattr(error, "strerror", None) or type(error).__name__
        raise ModelError(
            f"Could not download {name} from Hugging Face to {cache} ({cause}): "
            "check the connection and that folder, or name a local folder in config.yaml."
        ) from error


def _require_room(folder: Path, size: int, name: str) -> None:
    free = shutil.disk_usage(next(each for each in (folder, *folder.parents) if each.exists())).free
    if free < size:
        raise ModelError(
            f"The disk is too full: {name} needs {size // 10**6:,} MB in {folder},"
            f" which has {free // 10**6:,} MB free."
        )


def _is_sound(path: Path) -> bool:
    """A download is a link to a file named after its SHA-256, or after its id in git."""
    expected = path.resolve().name
    match len(expected):
        case 64:
            digest = hashlib.sha256()
        case 40:
            digest = hashlib.sha1(b"blob %d\0" % path.stat().st_size, usedforsecurity=False)
        case _:  # A file system without links keeps no hash.
            return True
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: digest).hexdigest() == expected
