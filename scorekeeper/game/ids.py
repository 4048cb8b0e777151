"""Ids are whole numbers from 1. Their types keep one kind from being passed for another."""

from typing import NewType

PlayerId = NewType("PlayerId", int)
MoveId = NewType("MoveId", int)  # a turn's id comes from the same count

NO_MOVE, FIRST_MOVE = MoveId(0), MoveId(1)
