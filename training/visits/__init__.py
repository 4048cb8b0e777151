"""Trains the net that judges a visit, on simulated films and their exact labels."""
