import logging

import pytest

from tests.core.scripted import ScriptedModels
from tests.platforms.world import FAKES, running


@pytest.fixture(params=FAKES)
def platform(request):
    return request.param


@pytest.fixture
async def world(platform, tmp_path, caplog):
    models = ScriptedModels()
    async with running(platform, models, tmp_path) as world:
        yield world
        models.release()
    errors = [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
    assert not errors


@pytest.fixture
async def tagging(world):
    """A world whose first group has tagging on."""
    await world.admin("/tagging on")
    return world
