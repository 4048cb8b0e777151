"""Games and settings on disk."""
