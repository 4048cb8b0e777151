"""Why something was refused. Each message is written for the players."""


class Refused(Exception):
    """The input was not taken, and nothing changed."""


class IllegalMove(Refused):
    """The rules do not allow the move."""


class Stale(Refused):
    """The request was made for the game as it stood earlier."""


class Unknown(Refused):
    """The request names a game, a note or a phone that is not there."""
