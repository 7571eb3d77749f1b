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
from models.runtime.download import BASE_FILES, Downloads
from models.runtime.errors import ModelError
from models.runtime.recipes import REVISIONS, Recipe

log = logging.getLogger(__name__)
CONVERTER = Path(__file__).with_name("convert.py")
CHECKSUMS = "SHA256SUMS"


class ModelCache:
    """Finds a recipe's converted folder, and builds it when it is absent or damaged."""

    def __init__(self, options: ModelOptions) -> None:
        self._root = options.cache_dir or user_cache_path("navvu")
        self._local_folders = options.folders
        self._downloads = Downloads()

    def folder(self, recipe: Recipe) -> Path:
        """Where the converted model is, or will be. It exists only when it is complete."""
        return self._root / f"{recipe.base.rpartition('/')[2]}-{_fingerprint(recipe)}"

    def has(self, recipe: Recipe) -> bool:
        return self.folder(recipe).exists()

    def is_sound(self, recipe: Recipe) -> bool:
        """Whether the model is there, byte for byte as it was converted."""
        folder = self.folder(recipe)
        try:
            return (folder / CHECKSUMS).read_bytes() == _checksums(folder)
        except OSError:
            return False

    def prepare(self, recipe: Recipe) -> Path:
        """Return the converted folder. If it is sound, this writes nothing and uses no network."""
        folder = self.folder(recipe)
        if self.is_sound(recipe):
            return folder
        from filelock import FileLock

        try:
            self._root.mkdir(parents=True, exist_ok=True)
            with FileLock(f"{folder}.lock"):
                if not self.is_sound(recipe):
                    self._build(recipe, folder)
        except OSError as error:
            raise ModelError(f"Cannot write models to {self._root}: {error.strerror}.") from error
        return folder

    def _build(self, recipe: Recipe, folder: Path) -> None:
        if folder.exists():
            log.warning("%s does not match its checksums; converting it again.", folder)
            shutil.rmtree(folder)
        log.info("Preparing %s; this happens once.", recipe.base)
        base = self._local_folders.get(recipe.base) or self._downloads.folder(recipe.base)
        if absent := [name for name in BASE_FILES if not (base / name).is_file()]:
            raise ModelError(f"The folder {base}, set for {recipe.base}, has no {absent[0]}.")
        unfinished = folder.with_name(f"{folder.name}.unfinished")
        unfinished.mkdir(exist_ok=True)
        try:
            _convert(recipe, base, unfinished)
            (unfinished / CHECKSUMS).write_bytes(_checksums(unfinished))
            unfinished.rename(folder)
        finally:
            shutil.rmtree(unfinished, ignore_errors=True)


@cache
def _fingerprint(recipe: Recipe) -> str:
    digest = hashlib.sha256(REVISIONS[recipe.base].encode())
    if recipe.adapter:
        digest.update(recipe.adapter.read_bytes())
    return digest.hexdigest()[:12]


def _checksums(folder: Path) -> bytes:
    lines = []
    for path in sorted(folder.iterdir()):
        # A file manager may leave hidden files of its own.
        if path.name != CHECKSUMS and not path.name.startswith("."):
            with path.open("rb") as file:
                lines.append(f"{hashlib.file_digest(file, 'sha256').hexdigest()}  {path.name}\n")
    return "".join(lines).encode()


def _convert(recipe: Recipe, base: Path, output: Path) -> None:
    paths = [CONVERTER, base, output, *filter(None, [recipe.adapter])]
    result = subprocess.run([sys.executable, "-P", *paths], capture_output=True, text=True)
    if result.returncode < 0:
        raise ModelError(f"Converting {recipe.base} was killed; it needs 400 MB of free memory.")
    if result.returncode:
        cause = result.stderr.strip().rpartition("\n")[2]
        raise ModelError(f"Could not convert {recipe.base} from {base} to {output.parent}: {cause}")
