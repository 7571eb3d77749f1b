"""Entry points: the command line, wiring and lifecycle."""
