"""Discord's markup that the reader does not see, live or in an export."""

import re

SPOILER = re.compile(r"\|\|(.+?)\|\|", re.DOTALL)
