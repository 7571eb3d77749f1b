"""The failures that callers of the runtime handle."""


class ModelError(Exception):
    """A model could not be downloaded or loaded. The message is one plain sentence."""
