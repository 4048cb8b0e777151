"""A simulated table on which players act out a scoresheet. Start at `film.py`.

Lengths are in die widths and times in seconds. The table is the plane z = 0.
"""
