"""Counts and timings for Prometheus. No label names a chat or a member."""

from prometheus_client import Counter, Gauge, Histogram

COMMANDS = Counter("navvu_commands", "Commands, by what came of them", ["command", "outcome"])
COMMAND_SECONDS = Histogram(
    "navvu_command_seconds", "Time from receiving a command to having replied", ["command"]
)
MESSAGES = Counter("navvu_messages", "Group messages, by what came of them", ["outcome"])
REACTIONS = Counter("navvu_reactions", "Reactions: taken, refused or taken_back", ["outcome"])
TAGGING_QUEUE = Gauge("navvu_tagging_queue", "Messages waiting for the reader")
LOOP_LAG = Histogram(
    "navvu_loop_lag_seconds",
    "How late the event loop woke from a short sleep",
    buckets=(0.005, 0.01, 0.025, 0.05, 0.075, 0.1, 0.25, 0.5, 1, 5),
)
LONGEST_LOOP_LAG = Gauge("navvu_longest_loop_lag_seconds", "The worst of those in the last minute")
