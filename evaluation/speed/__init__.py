"""Speed and memory. `python -m evaluation.speed DATA` runs it all, and needs a quiet machine."""

import os

# As `bots.cli.main` does, and before NumPy loads. The baselines' torch does not use OpenBLAS.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
