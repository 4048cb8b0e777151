"""Changes to a game: taps, corrections, and the banks that a throw implies."""
