"""Builds the joke model."""
