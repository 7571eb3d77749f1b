"""Quality reports for the reader and the room."""
