"""`navvu detect` on a file, with scripted models."""

import io
import json
from collections import Counter
from contextlib import redirect_stdout

from adapters.exports import read_messages
from bots.shell import Shell
from core.policy import Policy
from tests.core.scripted import ScriptedModels


def written(folder, name, content):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / name


def lines_in(folder, name, content):
    return list(read_messages(written(folder, name, content), Counter()))


def detect(folder, name, content):
    with redirect_stdout(io.StringIO()) as output:
        Shell(ScriptedModels(), as_json=True).detect(str(written(folder, name, content)), Policy())
    return [json.loads(line) for line in output.getvalue().split("\n") if line]
