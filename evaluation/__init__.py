"""Quality reports and speed benchmarks."""
