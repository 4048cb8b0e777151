"""A game as its set-up and its moves, and how it stands after them."""
