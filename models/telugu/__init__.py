"""Language identification and transliteration for Telugu."""
