"""Builds every trained file, and holds the published baselines."""
