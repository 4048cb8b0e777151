"""Games in brief, and each player's record across them."""
