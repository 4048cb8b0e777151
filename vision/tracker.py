"""Watches frames, and reports the table whenever the dice at rest on it change."""

import itertools
import statistics
from dataclasses import dataclass

import cv2

from vision import matching
from vision.backdrop import Backdrop
from vision.glance import LEAST_PIXELS, Glance, changes
from vision.layout import Picture
from vision.pyramid import Pyramid
from vision.reader import Reader
from vision.reading import Die, Reading
from vision.track import Track
from vision.witness import Arrival, Witness

# In seconds of the frames' own time.
BETWEEN_LOOKS = 0.055
IDLE, BETWEEN_IDLE_LOOKS = 1.0, 0.12
AT_REST = 0.19
SECOND_THOUGHTS = 0.39  # a doubtful die is read for this long before it is reported
LONGEST_WAIT = 1.2  # for a die that is still rolling
REMEMBERED = 120.0
MOST_TRACKS = 60


@dataclass(frozen=True)
class Resting:
    id: int  # the same for as long as it is the same die, lying or moved by hand
    die: Die
    arrival: Arrival
    hidden: bool
    faint: bool  # may be no die at all


@dataclass(frozen=True)
class Report:
    time: float
    dice: tuple[Resting, ...] = ()
    landed: bool = False  # some die has just been thrown, or has tipped over
    unread: int = 0  # dice of that throw that rolled out of the picture or cannot be read

    @property
    def reading(self) -> Reading:
        """The dice in sight."""
        seen = sorted((each for each in self.dice if not each.hidden), key=lambda each: each.die.x)
        dice, faint = (tuple(each.die for each in seen if each.faint == f) for f in (False, True))
        return Reading(dice, faint)


class Tracker:
    def __init__(self, reader: Reader | None = None) -> None:
        self._reader = reader or Reader()
        self._ids = itertools.count(1)
        self._die_size: float | None = None  # known once dice have been thrown
        self.forget()

    def forget(self) -> None:
        """After a gap in the frames. What lies there next was not thrown."""
        self._backdrop: Backdrop | None = None
        self._tracks: list[Track] = []
        self._last_read: Glance | None = None
        self._searched = False
        self._reported: list[tuple[int, int, str, bool, bool]] = []

    @property
    def moving(self) -> bool:
        recent = itertools.islice(reversed(self._backdrop.glances), 4) if self._backdrop else ()
        return any(cv2.countNonZero(each.motion) > each.motion.size / 1000 for each in recent)

    def wants(self, time: float) -> bool:
        """Whether a frame of this time would be looked at. Others need not be decoded."""
        if not self._backdrop:
            return True
        last = self._backdrop.now.time
        idle = self._last_read is not None and last - self._last_read.time > IDLE
        return time - last >= (BETWEEN_IDLE_LOOKS if idle else BETWEEN_LOOKS)

    def see(self, picture: Picture, time: float) -> Report | None:
        if not self.wants(time):
            return None
        pyramid = Pyramid(picture)
        if self._backdrop and self._backdrop.shape == (pyramid.width, pyramid.height):
            lying = [track.die for track in self._tracks if not (track.hidden or track.pattern)]
            self._backdrop.add(pyramid, time, lying, [t.die for t in self._tracks if t.hidden])
        else:
            self._die_size = None if self._backdrop else self._die_size
            self.forget()
            self._backdrop = Backdrop(pyramid, time)
        reading = self._read(picture, self._backdrop.now)
        if reading is None:
            for track in self._tracks:
                if not track.hidden:
                    track.present(self._backdrop.now)
            return None
        dice = [*reading.dice, *reading.suspects, *(track.die for track in self._tracks)]
        size = self._die_size or (statistics.median(die.size for die in dice) if dice else 1)
        witness = Witness(self._backdrop, dice, size)
        self._follow(reading, witness, self._backdrop.now)
        landed, thrown = self._settle(witness, time)
        return self._report(time, landed, witness.unread() if thrown else 0)

    def table(self, time: float) -> Report:
        known = [track for track in self._tracks if not track.gone]
        resting = (Resting(t.id, t.die, t.arrival, t.hidden, t.faint) for t in known if t.arrival)
        return Report(time, tuple(resting))

    def _read(self, picture: Picture, now: Glance) -> Reading | None:
        """Reads only when there is something to learn, so that a still table costs little."""
        last = self._last_read
        changed = not last or cv2.countNonZero(changes(now.small, last.small)) >= LEAST_PIXELS
        if changed or any(not track.arrival or track.missed == 1 for track in self._tracks):
            self._searched = self._searched and not changed
            size = self._die_size
        elif self._searched or any(not (t.hidden or t.faint) for t in self._tracks):
            return None
        else:  # the table seems bare, but the dice may now be larger or smaller
            self._searched, size = True, None
        self._last_read = now
        reading = self._reader.read(picture, size)
        if size is None and reading.dice and self._searched:
            self._die_size = None
        return reading

    def _follow(self, reading: Reading, witness: Witness, now: Glance) -> None:
        dice = [*reading.dice, *reading.suspects]
        pairs = matching.follow(self._tracks, dice, witness, now.time)
        kept = []
        for track in self._tracks:
            if track in pairs:
                die, faint = pairs[track], pairs[track] in reading.suspects
                changed = track.arrival and (die.value != track.die.value or faint != track.faint)
                if changed and witness.covered(die):  # a finger over one pip makes another face
                    track.present(now)
                else:
                    track.sight(die, faint, now)
            elif not track.gone and witness.unchanged(track.die, track.read or track.seen):
                if track.arrival:
                    track.present(now)
                else:
                    track.sight(track.die, True, now)
            elif not track.arrival or now.time - track.seen.time > REMEMBERED:
                continue
            elif not track.gone:
                covered = witness.covered(track.die)
                track.hidden = True
                track.handled |= covered and witness.held(track.die)
                track.missed = 0 if covered else track.missed + 1
            if track.hidden and not track.vacated:
                track.vacated = witness.bare(track.die)
            kept.append(track)
        unsighted = [track for track in kept if track not in pairs]
        for die in dice:
            if die not in pairs.values():
                kept.append(Track(next(self._ids), die, now, die, now.time))
                kept[-1].sight(die, die in reading.suspects, now)
        self._tracks = matching.without_doubles(kept, unsighted)[-MOST_TRACKS:]

    def _settle(self, witness: Witness, time: float) -> tuple[bool, bool]:
        """Takes in the dice that have come to rest. Says if any landed, and if they were thrown."""
        waiting = [track for track in self._tracks if not track.arrival]
        still = [track for track in waiting if time - track.since >= AT_REST]
        arrivals = {track: witness.arrival(track.die) for track in still}
        for track in [track for track in still if arrivals[track] == "there"]:
            self._take_in([track], "there")
        still = [track for track in still if not track.arrival]
        if not still:
            return False, False
        plain = {arrivals[track] for track in still if not track.faint}
        arrival: Arrival = "placed"
        if plain & {"tumbled", "unknown"}:
            arrival = "tumbled" if "tumbled" in plain else "unknown"
        batch = [track for track in still if arrival == "tumbled" or not witness.held(track.die)]
        if not batch:
            return False, False
        rested = time - max(track.since for track in batch)
        # Something faint may be a die that is still blurred, so it is given a moment.
        coming = [track for track in waiting if not (track.arrival or track in batch)]
        coming = [track for track in coming if not track.faint or rested < SECOND_THOUGHTS]
        if arrival != "placed":
            coming = [track for track in coming if not witness.held(track.die)]
        if rested < LONGEST_WAIT and (coming or witness.still_rolling()):
            return False, False
        if rested < SECOND_THOUGHTS and any(track.die.doubt for track in batch):
            return False, False
        return self._take_in(batch, arrival)

    def _take_in(self, batch: list[Track], arrival: Arrival) -> tuple[bool, bool]:
        lost = [t for t in self._tracks if t.arrival and t.hidden and not t.pattern]
        plain = [track for track in batch if not track.faint]
        rolled, tipped = arrival in ("tumbled", "unknown"), False
        for old, track in matching.recognise(lost, plain, arrival).items():
            tipped |= old.die.value != track.die.value and rolled
            track.id, track.arrival = old.id, old.arrival
            self._tracks.remove(old)
        thrown = rolled and any(not track.arrival for track in plain)
        if thrown and arrival == "tumbled" and not any(track.die.doubt for track in plain):
            self._die_size = statistics.median(track.die.size for track in plain)
        if thrown:  # the dice that had left are these
            self._tracks = [track for track in self._tracks if not track.gone]
        for track in batch:
            track.arrival = track.arrival or arrival
        return thrown or tipped, thrown

    def _report(self, time: float, landed: bool, unread: int) -> Report | None:
        dice = self.table(time).dice
        outline = [(d.id, d.die.value, str(d.die.doubt), d.hidden, d.faint) for d in dice]
        if outline == self._reported:
            return None
        self._reported = outline
        return Report(time, dice, landed, unread)
