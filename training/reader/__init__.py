"""Trains the reader of conversations."""
