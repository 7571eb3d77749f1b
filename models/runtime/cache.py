"""The folder of converted models: each is downloaded and converted once."""

import hashlib
import logging
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from models.options import ModelOptions
from models.runtime.errors import ModelError
from models.runtime.recipes import REVISIONS, Recipe

log = logging.getLogger(__name__)
CONVERTER = Path(__file__).with_name("convert.py")
BASE_FILES = ("config.json", "tokenizer.json", "model.safetensors")


class ModelCache:
    """Finds a recipe's converted folder, and builds it when it is not there."""

    def __init__(self, options: ModelOptions) -> None:
        self._root = options.cache_dir or user_cache_path("navvu")
        self._local_folders = options.folders

    def folder(self, recipe: Recipe) -> Path:
        """Where the converted model is, or will be. It exists only when it is complete."""
        return self._root / f"{recipe.base.rpartition('/')[2]}-{_fingerprint(recipe)}"

    def prepare(self, recipe: Recipe) -> Path:
        """Return the converted folder. If it is there already, this uses no network."""
        folder = self.folder(recipe)
        if folder.exists():
            return folder
        from filelock import FileLock

        try:
            self._root.mkdir(parents=True, exist_ok=True)
            with FileLock(f"{folder}.lock"):
                if not folder.exists():
                    self._build(recipe, folder)
        except OSError as error:
            raise ModelError(f"Cannot write models to {self._root}: {error.strerror}.") from error
        return folder

    def discard(self, recipe: Recipe) -> None:
        """Remove a damaged copy, so that `prepare` builds it again."""
        shutil.rmtree(self.folder(recipe), ignore_errors=True)

    def _build(self, recipe: Recipe, folder: Path) -> None:
        log.info("Preparing %s; this happens once.", recipe.base)
        if local := self._local_folders.get(recipe.base):
            if absent := [name for name in BASE_FILES if not (local / name).is_file()]:
                raise ModelError(f"The folder {local}, set for {recipe.base}, has no {absent[0]}.")
            _convert(recipe, local, folder)
            return
        try:
            _convert(recipe, _download(recipe.base), folder)
        except _ConversionError:
            log.warning("The download of %s is damaged; fetching it again.", recipe.base)
            _convert(recipe, _download(recipe.base, again=True), folder)


class _ConversionError(ModelError):
    """The converter could not read a checkpoint or write its result."""


@cache
def _fingerprint(recipe: Recipe) -> str:
    digest = hashlib.sha256(REVISIONS[recipe.base].encode())
    if recipe.adapter:
        digest.update(recipe.adapter.read_bytes())
    return digest.hexdigest()[:12]


def _download(name: str, again: bool = False) -> Path:
    from huggingface_hub import hf_hub_download

    try:
        paths = [
            hf_hub_download(name, file, revision=REVISIONS[name], force_download=again)
            for file in BASE_FILES
        ]
    except Exception as error:  # The hub's errors share no base class.
        raise ModelError(
            f"Could not download {name} from Hugging Face ({type(error).__name__}): "
            "check the connection and free disk space, or name a local folder in config.yaml."
        ) from error
    return Path(paths[0]).parent


def _convert(recipe: Recipe, base: Path, folder: Path) -> None:
    unfinished = folder.with_name(f"{folder.name}.unfinished")
    unfinished.mkdir(exist_ok=True)
    paths = [CONVERTER, base, unfinished, *filter(None, [recipe.adapter])]
    result = subprocess.run([sys.executable, "-P", *paths], capture_output=True, text=True)
    if result.returncode < 0:
        raise ModelError(f"Converting {recipe.base} was killed; it needs 400 MB of free memory.")
    if result.returncode:
        cause = result.stderr.strip().rpartition("\n")[2]
        raise _ConversionError(f"Could not convert {recipe.base} in {base}: {cause}")
    unfinished.rename(folder)
