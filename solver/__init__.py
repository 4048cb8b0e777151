"""Best play, for points or for the win, and all that rests on it: coach, computer and review.

Points are counted in fifties here, and called units. docs/odds.md gives the method.
"""
