"""Turns the rivals' doubts into questions, each about one fact."""
