"""What a game says of its players, and which of its turns mattered."""
