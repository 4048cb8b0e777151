"""Enters an uploaded photo as one throw."""

from scorekeeper.errors import Refused
from scorekeeper.referee.decoding.requests import PhotoDie
from web.camera.photos import Photos
from web.camera.snapshots import Snapshots
from web.table.table import Table
from web.watching.learning import Learning


class PhotoThrows:
    def __init__(self, table: Table, snapshots: Snapshots, learning: Learning) -> None:
        self._table, self._snapshots, self._learning = table, snapshots, learning
        self._photos = Photos()
        self.close = self._photos.stop

    def enter(self, content: bytes) -> None:
        snapshot = self._photos.read(content, self._table.now.settings.dice)
        if not snapshot.reading.dice:
            raise Refused("No dice were found in that photo. Take it again from above, and closer.")
        dice = [
            PhotoDie(e.value, e.doubt, e in snapshot.reading.suspects)
            for e in snapshot.dice.values()
        ]
        with self._table.playing() as play:
            earlier = play.saved.game
            move, found = play.read_photo(dice)
            game = play.saved.game
        was, now = earlier.throw(move), game.throw(move)  # a photo may complete the last throw
        if now is None:  # the throw showed a bank that ended the game
            return
        places, rests = self._snapshots.places(move, (was or now).faces), list(snapshot.dice)
        for place, die in found.items():
            places[place] = snapshot, rests[die]
        self._snapshots.keep(move, places)
        self._snapshots.photo = move, snapshot
        self._learning.thrown([(snapshot, rest) for rest in rests])
