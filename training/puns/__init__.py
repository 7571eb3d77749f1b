"""Builds the pun models."""
