"""Humor detection."""
