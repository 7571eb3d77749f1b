"""Builds the humor detector."""
