"""Jokes of the form "I like my X like I like my Y, Z"."""
