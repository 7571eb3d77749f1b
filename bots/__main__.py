"""`python -m bots` is `navvu`."""

from bots.cli import main

main()
