"""Serves the page to this computer and to phones, and lets only the right ones in."""
