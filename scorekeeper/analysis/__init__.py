"""What can be worked out about play: odds, advice, reviews and records."""
