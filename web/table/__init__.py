"""The game in play: its one owner, and what follows it."""
