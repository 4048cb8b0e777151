"""Renders dice and trains the two nets that `vision` runs. Not shipped."""
