"""Keeps games and settings on the disk, and in a backup."""
