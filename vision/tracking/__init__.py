"""Frames to evidence: where dice lay, how they came and went, and where arms reached in."""
