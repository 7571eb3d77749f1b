"""Quality reports for the humor detector."""
