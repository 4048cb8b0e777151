"""The game in play: its one owner, and the camera that feeds it."""
