"""Speed and memory. `python -m evaluation.speed DATA` runs it all, and needs a quiet machine."""
