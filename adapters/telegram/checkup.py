"""What `navvu doctor` asks Telegram. It changes nothing."""

from telegram.error import TelegramError

from adapters.platform import Finding, PlatformError, Unreachable
from adapters.telegram.api import Api, TelegramOptions, check_emoji, explain


async def check_telegram(options: TelegramOptions, emoji: str) -> list[Finding]:
    api = Api(options)
    try:
        check_emoji(emoji)
        await api.log_in()
        webhook = await api.get_webhook_info()
    except (PlatformError, Unreachable) as error:
        return [Finding(False, str(error))]
    except TelegramError as error:
        return [Finding(False, str(explain(error)))]
    finally:
        await api.shutdown()

    me = api.bot
    warnings = {
        "Privacy mode is on, so the bot can tag only where it is an admin. To tag anywhere, send"
        " /setprivacy to BotFather, choose Disable and add the bot to its groups again.": (
            not me.can_read_all_group_messages
        ),
        "The bot cannot join groups: send /setjoingroups to BotFather.": not me.can_join_groups,
        "Inline mode is off: send /setinline to BotFather.": not me.supports_inline_queries,
        "A webhook is set. `navvu run` will remove it and poll, unless you set"
        " telegram.webhook_url.": webhook.url and not options.webhook_url,
        f"Telegram's last webhook delivery failed: {webhook.last_error_message}": (
            options.webhook_url and webhook.last_error_message and webhook.pending_update_count
        ),
    }
    return [
        Finding(True, f"Telegram knows the bot as @{me.username}."),
        Finding(True, f"Add it to a group: https://t.me/{me.username}?startgroup=hello"),
        *(Finding(None, text) for text, applies in warnings.items() if applies),
    ]
