"""What is done with past games."""
