"""Downloading, converting and running transformers in int8."""
