"""Every feature, in the order of the menus."""

from collections.abc import Iterable

from core.feature import Command, Feature
from core.features.addressed import Addressed
from core.features.funniest import Funniest
from core.features.funny import Funny
from core.features.game import Game
from core.features.guide import Guide
from core.features.jokes import Jokes
from core.features.member_jokes import MemberJokes
from core.features.members import Members
from core.features.scheduled import Scheduled
from core.features.script import Script
from core.features.settings import Settings

FEATURES: tuple[type[Feature], ...] = (
    Jokes,
    MemberJokes,
    Game,
    Funny,
    Funniest,
    Script,
    Settings,
    Scheduled,
    Members,
    Guide,
    Addressed,
)


def menu_of(features: Iterable[type[Feature]]) -> tuple[Command, ...]:
    return tuple(each for feature in features for each in feature.commands if not each.button_only)


MENU = menu_of(FEATURES)
