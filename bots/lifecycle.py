"""Keeps the parts of a running bot going, and ends the process."""

import asyncio
import logging
import os
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import NoReturn

from adapters.platform import Platform, PlatformError, Unreachable
from core import metrics
from models.runtime.errors import ModelError

log = logging.getLogger(__name__)

# Discord resets the token after 1,000 logins in a day; one every five minutes is 288.
_LONGEST_PAUSE_SECONDS = 300
_STEADY_SECONDS = 600
LAG_PROBE_SECONDS = 0.02
_LAGS_KEPT_SECONDS = 60


async def keep_connected(platform: Platform) -> None:
    """Restart a platform that fails. Return only when it cannot work without the operator."""
    pause = 1
    while True:
        started = time.monotonic()
        try:
            await platform.run()
        except PlatformError as error:
            log.error("%s", error)
            return
        except Unreachable as error:
            log.warning("%s", error)
        except Exception:
            log.exception("The %s connection failed.", platform.name)
        if time.monotonic() - started > _STEADY_SECONDS:
            pause = 1
        await asyncio.sleep(pause)
        pause = min(pause * 2, _LONGEST_PAUSE_SECONDS)


class WarmUp:
    """Downloads and loads the models in the background, until it succeeds."""

    def __init__(self, warm_up: Callable[[], None]) -> None:
        self._warm_up = warm_up
        self._stopped = threading.Event()
        self.done = False
        threading.Thread(target=self._run, name="navvu-warm-up").start()

    def stop(self) -> None:
        self._stopped.set()

    def _run(self) -> None:
        pause = 2
        while not self._stopped.is_set():
            try:
                self._warm_up()
            except ModelError as error:
                log.warning("%s Trying again in %d s.", error, pause)
            except Exception:
                log.exception("Loading the models failed. Trying again in %d s.", pause)
            else:
                self.done = True
                log.info("The models are ready.")
                return
            self._stopped.wait(pause)
            pause = min(pause * 2, _LONGEST_PAUSE_SECONDS)


async def watch_loop_lag() -> None:
    lags = deque([0.0], maxlen=round(_LAGS_KEPT_SECONDS / LAG_PROBE_SECONDS))
    metrics.LONGEST_LOOP_LAG.set_function(lambda: max(lags))
    while True:
        due = time.monotonic() + LAG_PROBE_SECONDS
        await asyncio.sleep(LAG_PROBE_SECONDS)
        lags.append(max(0, time.monotonic() - due))
        metrics.LOOP_LAG.observe(lags[-1])


def leave(status: int) -> NoReturn:
    """Exit, without waiting for a model that is still downloading or loading."""
    deadline = time.monotonic() + 1
    workers = [thread for thread in threading.enumerate() if thread.name.startswith("navvu-")]
    for worker in workers:
        worker.join(max(0, deadline - time.monotonic()))
    if any(worker.is_alive() for worker in workers):
        sys.stdout.flush()
        logging.shutdown()
        os._exit(status)
    sys.exit(status)
