"""Games, notes and settings on disk, with their copies, recovery and merging."""
