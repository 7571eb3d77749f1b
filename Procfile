worker: python -m bots run
