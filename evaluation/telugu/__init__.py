"""Measures Telugu identification and transliteration."""
