"""Joins the camera to the table: which one feeds the game, and what is done with its reports."""
