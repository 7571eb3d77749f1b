"""`navvu run` and `navvu chat` with scripted models, for tests that need a process of their own."""

import sys
import time

from bots.settings import load_settings
from tests.core.scripted import ScriptedModels


class SlowModels(ScriptedModels):
    def warm_up(self):
        time.sleep(600)  # A download that outlasts the test.

    def pun(self, *args):
        time.sleep(1)
        return super().pun(*args)

    def transliterate(self, text, everything=False):
        if "crash" in text:
            raise KeyError(text)
        return super().transliterate(text)


if __name__ == "__main__":
    if sys.argv[1] == "run":
        from bots.serve import run_with

        models = SlowModels()
        run_with(load_settings(), models, models.warm_up)
    else:
        from bots.terminal import converse

        converse(load_settings(), ScriptedModels())
