"""The rules, as data: what dice score, and what a family may change."""
