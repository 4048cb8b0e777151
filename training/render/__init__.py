"""Renders still scenes of dice, with the truth about each."""
