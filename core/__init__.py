"""The bot's behaviour: events in, actions out."""
