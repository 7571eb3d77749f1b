"""Every command, declared once."""

from core.commands import funniest, guide, jokes, members, reading, settings
from core.commands.call import Call, Command
from core.replies import Reply


async def _help(call: Call) -> Reply:
    return guide.help_page(call, MENU)


_ALL = (
    Command("joke", jokes.joke, "topic", completes="joke", message_menu="Joke about this"),
    Command("pun", jokes.pun, "word", completes="pun", message_menu="Pun on this"),
    Command("funny", reading.funny, "text", message_menu="How funny is this?"),
    Command("funniest", funniest.funniest, "period", tuple(funniest.PERIODS), groups_only=True),
    Command("telugu", reading.telugu, "text", message_menu="Write in Telugu script"),
    Command(
        "tagging",
        settings.tagging,
        "level",
        ("on", "off", *settings.SENSITIVITIES),
        changes_state=True,
        groups_only=True,
    ),
    Command("language", settings.language, "language", settings.LANGUAGES, changes_state=True),
    Command("settings", settings.settings, "change", changes_state=True, private=True),
    Command("optout", members.opt_out, changes_state=True, private=True),
    Command("optin", members.opt_in, changes_state=True, private=True),
    Command("privacy", members.privacy, "action", ("delete",), changes_state=True, private=True),
    Command("help", _help, private=True),
    Command("start", guide.start),
    Command("vote", jokes.vote, changes_state=True, button_only=True),
    Command("ban", jokes.ban, changes_state=True, button_only=True),
)

COMMANDS = {command.name: command for command in _ALL}
MENU = tuple(command for command in _ALL if not command.button_only)
