"""Translation between the core and Telegram, Discord, the terminal and SQL."""
