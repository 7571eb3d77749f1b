"""Builds the Telugu models."""
