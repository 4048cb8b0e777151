"""Why something was refused. Each message is written for the players."""


class Refused(Exception):
    """The input was not taken, and nothing changed."""


class IllegalMove(Refused):
    """The rules do not allow it."""


class Stale(Refused):
    """It was meant for the game as it stood earlier."""


class Unknown(Refused):
    """It names a game that is not there."""
