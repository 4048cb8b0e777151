"""Plays a recording into a table, by the recording's own clock and as fast as it can be read."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from msgspec import structs

from scorekeeper import read_sheet
from scorekeeper.edits.resuming import resume
from scorekeeper.errors import Refused
from scorekeeper.game.game import Game
from scorekeeper.game.moves import Stake
from scorekeeper.referee.asking.asked import Asked
from scorekeeper.referee.evidence import Arm, Evidence, Gap, Rest, Sheet, Version, Visit, from_lines
from scorekeeper.referee.referee import LONGEST_WAIT, TICK
from web.camera.messages import Film
from web.camera.misread_report import MisreadReport
from web.children import Died
from web.table.table import Table
from web.watching.cameras import Cameras
from web.watching.watcher import Watcher

STILL = 0.5  # seconds with no evidence either side of a picture, for tracking to begin there


def play_film(
    table: Table, film: Film, warn: Callable[[str], object] = lambda _: None
) -> Iterator[float]:
    """Yields the film's time after each tracked frame. `warn` is told if it is cut short."""
    return watch(Watcher(table, Cameras(table, film._replace(paced=False))), film.start, warn)


def watch(
    watcher: Watcher, time: float = 0, warn: Callable[[str], object] = lambda _: None
) -> Iterator[float]:
    """Steps a watcher from this time to the end of its film, and then stops it."""
    watcher.audience = True
    try:
        watcher.cameras.open()
        while not ((report := watcher.step()) and report.ended):
            if report and report.time is not None:
                yield (time := report.time)
        yield time
        if report.cut_short:
            warn(report.cut_short)
    except Died:
        raise Refused("reading its pictures failed. Copy or save it again.") from None
    finally:
        watcher.stop()


def play_evidence(table: Table, evidence: Iterable[Evidence]) -> Iterator[float]:
    """Yields the time after each line, and as time passes between them."""
    yield from _lines(table, evidence)
    with table.playing() as play:
        play.finish()
    yield play.referee.now


def play_pictures(table: Table, report: MisreadReport) -> Iterator[float]:
    """Plays a report's evidence up to its pictures, which cover only its end, then tracks those."""
    evidence, times = list(from_lines(report.evidence)), [time for time, _ in report.pictures]
    if not sum(1 for _ in report.frames()):
        raise Refused("it holds no pictures. Leave out --pictures.")
    events = [e.began for e in evidence if isinstance(e, Rest | Arm)] + [e.time for e in evidence]
    # A tracker knows the table only by seeing it still.
    start = next((at for at in times if all(abs(at - e) > STILL for e in events)), times[0])
    if not any(isinstance(e, Rest | Sheet) and e.time <= start for e in evidence):
        start = times[0]
    yield from _lines(table, (_renumbered(e) for e in evidence if e.time < start))
    table.remember(area=report.camera.area, dice=report.camera.dice)
    yield from play_film(table, Film(report.path, start, report=True))


def unattended(table: Table, playing: Iterable[float], asked: Asked) -> Iterator[Game]:
    """Yields the game as a recording plays with nobody to answer, and notes what is asked."""
    for _ in playing:
        now = table.now
        assert now.saved
        asked.note(game := now.saved.game, now.outlook.waiting)
        yield game
        if game.lost:  # the likeliest answer is that play goes on as the scorepad stood
            with table.playing() as play:
                play.enter(resume(game, game.turn.player, Stake(game.turn.points)), "resume")


def _lines(table: Table, evidence: Iterable[Evidence]) -> Iterator[float]:
    now = None
    for time, group in groupby(evidence, lambda line: line.time):
        lines = list(group)
        seen_until = min(line.began if isinstance(line, Gap) else time for line in lines)
        for tick in range(1, int(min(LONGEST_WAIT, seen_until - (now or time)) / TICK)):
            with table.playing() as play:
                play.see((now or time) + tick * TICK, [])
            yield play.referee.now
        with table.playing() as play:
            play.see(now := time, [line for line in lines if not isinstance(line, Sheet)])
            for sheet in (line for line in lines if isinstance(line, Sheet)):
                play.enter(read_sheet(sheet.text), "sheet")
        yield time


def _renumbered(line: Evidence) -> Evidence:
    """The line with its rests' ids made negative, so that the new tracker's cannot clash."""
    if isinstance(line, Visit):
        versions = tuple(
            Version(
                e.chance,
                _negated(e.tumbled),
                tuple((-a, -b, how) for a, b, how in e.moves),
                _negated(e.put_down),
            )
            for e in line.versions
        )
        line = structs.replace(line, rests=_negated(line.rests), versions=versions)
    return structs.replace(line, id=-line.id) if isinstance(line, Rest | Visit) else line


def _negated(rests: Iterable[int]) -> tuple[int, ...]:
    return tuple(-each for each in rests)
