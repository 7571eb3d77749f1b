"""Quality reports for puns."""
