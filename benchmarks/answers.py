"""Plays films into the running table, and answers its questions truthfully. See docs/figures.md."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

import click

from benchmarks.alignment import paired_turns, turns_of, wrong_turns
from benchmarks.films import evidence_option, played, report, rest_times, true_game
from benchmarks.parent import Parent, Reply
from scorekeeper.formats.scorepad import rows
from scorekeeper.game.game import Game
from scorekeeper.game.ids import MoveId
from scorekeeper.game.moves import with_crossed_out
from scorekeeper.referee.asking.questions import questions
from web.saving.autosave import Autosave
from web.table.table import Table
from web.views import calls
from web.views.play import question_view
from web.views.whereabouts import where_view

REACTION = 2.0  # seconds from a question's showing to its answer
KEYS = (
    "films", "true_scorepads", "questions", "no_true_answer", "taps",
    "turns", "wrong_turns", "wrong_unasked", "taken_back", "calls_taken_back",
)  # fmt: skip

Asked = tuple[str, int, int | None]  # the words, the move and the die


class Evening:
    """One game at a table, with a parent who answers, and the count of how it went."""

    def __init__(self, table: Table, true: Game, parent: Parent) -> None:
        self.counts = Counter(dict.fromkeys(KEYS, 0))
        self._table, self._true, self._parent = table, true, parent
        self._game = Game.of(true.start)
        self._shown_at: dict[Asked, float] = {}
        self._unanswerable: set[Asked] = set()
        self._called: dict[MoveId, object] = {}  # each turn that was, by its last throw
        self._due = float("inf")
        self._version = -1

    def play(self, times: Iterable[float]) -> Counter[str]:
        time = 0.0
        for time in times:
            if self._table.now.version != self._version or time >= self._due:
                self._look(time)
        for later in range(1, 4):
            self._look(time + later * REACTION)
        return self._ended()

    def _look(self, time: float) -> None:
        self._note_change(time, by_camera=True)
        while reply := next(self._replies(time), None):
            saved = self._table.now.saved
            assert saved and reply.tap
            self._table.tap(saved.id, saved.revision, reply.tap)
            self.counts["taps"] += reply.taps
            self._note_change(time, by_camera=False)
        self._version = self._table.now.version

    def _note_change(self, time: float, by_camera: bool) -> None:
        now, was = self._table.now, self._game
        assert now.saved and self._table.play
        if (game := now.saved.game) is was:
            return
        self._game, totals = game, game.standing.totals
        self._parent.look(self._table.play.referee)
        self.counts["taken_back"] += by_camera and any(
            totals[e] < its for e, its in was.standing.totals.items()
        )
        doubted = {each.move for each in questions(game)} | now.outlook.waiting
        if (ended := calls.Change(was, game, "", doubted, now.step.held).ended) and ended.throws:
            self._called[ended.throws[-1].move.id] = ended.player, ended.score

    def _replies(self, time: float) -> Iterator[Reply]:
        """Her answers to the questions that have stood on the page for long enough."""
        game, outlook, self._due = self._game, self._table.now.outlook, float("inf")
        if where := where_view(game, outlook.after_gap):
            self.counts["questions"] += 1
            yield self._parent.say_where(where, time)
        for question in reversed(questions(game, outlook.waiting)):
            key = question.text, question.move, question.die
            self.counts["questions"] += key not in self._shown_at
            if key in self._unanswerable:
                continue
            ready = time >= self._shown_at.setdefault(key, time) + REACTION
            view = ready and question_view(game, rows(game), question)
            if not (view and (reply := self._parent.reply(view, game, time))):
                self._due = min(self._due, time + REACTION / 4)
            elif reply.tap:
                self._shown_at[key] = time
                yield reply
            else:
                self._unanswerable.add(key)
                self.counts["no_true_answer"] += 1

    def _ended(self) -> Counter[str]:
        game, true = self._game, self._true
        wrong = wrong_turns(game, true)
        ends = {e.throws[-1].move.id: (e.player, e.score) for e in turns_of(game) if e.throws}
        self.counts.update(
            films=1,
            true_scorepads=int(not wrong and game.result["scores"] == true.result["scores"]),
            turns=len(turns_of(true)),
            wrong_turns=len(wrong),
            wrong_unasked=unasked(game, true, {move for _, move, _ in self._shown_at}),
            calls_taken_back=sum(ends.get(move) != its for move, its in self._called.items()),
        )
        return self.counts


def unasked(game: Game, true: Game, asked: set[int]) -> int:
    """The wrong turns with no question on them. A missing one may be asked about beside it."""
    pairs = paired_turns(turns_of(game), turns_of(true))
    marked = [bool(own and asked & {e.id for e in with_crossed_out(own.moves)}) for own, _ in pairs]
    return sum(
        not (marked[i] if own else any(marked[max(0, i - 1) : i + 2]))
        for i, (own, its) in enumerate(pairs)
        if not (own and its and own.score == its.score)
    )


def follow(evidence: Path | None, film: Path) -> Counter[str]:
    table, true = Table(Autosave(None)), true_game(film)
    return Evening(table, true, Parent(true, rest_times(film))).play(played(table, film, evidence))


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@evidence_option
def main(folder: Path, evidence: Path | None) -> None:
    """FOLDER has films, the true sheet of each, and a truth.json that names them."""
    report(folder, partial(follow, evidence), lambda e: e["no_true_answer"] or e["wrong_turns"])


if __name__ == "__main__":
    main()
