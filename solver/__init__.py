"""Each side's chance of winning, and all that rests on it: the coach, the computer, the review.

Points are counted in fifties here, and called units. docs/rules.md gives the method.
"""
