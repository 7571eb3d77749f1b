# Navvu's settings, shown with their defaults. Every key is optional, and so is this file.
# The environment overrides it: NAVVU_DEFAULTS__LANGUAGE=te sets defaults.language.
# Tokens and other secrets never go here; see .env.example.

# What a chat gets until its admins choose otherwise. Tagging itself always starts off.
defaults:
  sensitivity: normal     # low, normal or high
  emoji: 🤣               # Telegram takes 🤣 and 😁, but not 😂
  cooldown_seconds: 120   # between two reactions in one chat
  language: auto          # en, te, te-Latn, or auto to answer in the script that the person used

tagging:
  force_consent: false    # true: in every chat, read only the members who send /optin
  quiet_minutes: 30       # the longest pause in a conversation after grief, illness or danger
  wait_seconds: 15        # the longest that a doubtful reaction waits for the room's answer

operator:
  contact:                # an address for reporting problems, shown in /help and /privacy.
                          # Without it, Discord's members are given the application's owner

limits:
  user_commands_per_minute: 12
  chat_commands_per_minute: 20   # also the most replies that a chat sees in any minute
  pun_queue: 8            # puns being written or waiting; one a member, half for any one chat
  tagging_queue: 2000     # messages waiting for the reader; past this the noisiest chat loses its oldest
  max_age_seconds: 120    # older messages get no reaction, and older requests no joke

storage:
  sqlite_file:            # default: navvu.db in your user data folder. DATABASE_URL overrides it
  grace_days: 7           # a chat's data is deleted this long after the bot is removed

telegram:
  require_consent: true   # Telegram's terms ask for each member's consent; false leaves it to admins
  webhook_url:            # https://bot.example.org/telegram; empty means long polling
  api_url: https://api.telegram.org   # or your own Bot API server

discord:
  shard_count:            # empty means Discord's recommendation
  shard_ids:              # [0, 1]: the shards that this process runs; empty means all
  api_url: https://discord.com/api/v10
  gateway_url: wss://gateway.discord.gg

# /healthz, /metrics and the Telegram webhook.
http:
  port:                   # empty means no HTTP server. $PORT overrides it
  host:                   # default: 127.0.0.1, or 0.0.0.0 when $PORT is set

models:
  cache_dir:              # default: your user cache folder
  threads: 2
  live_puns: true         # false, for small hosts: stored puns only, and no generator in memory
  folders:                # local copies to use in place of downloads
    # google/flan-t5-base: /srv/models/flan-t5-base
  endpoint:               # an OpenAI-compatible server that writes the puns' candidates
    # url: http://127.0.0.1:8080/v1
    # model: my-model
    # timeout_seconds: 10

log_level: info           # debug, info, warning or error; none of them logs messages or tokens
