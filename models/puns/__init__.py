"""Pun generation."""
