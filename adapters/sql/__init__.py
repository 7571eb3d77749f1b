"""The core's store, on SQLite or PostgreSQL."""
