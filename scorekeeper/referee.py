"""Turns sightings of the table into moves. It holds no game, only which dice it has used."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper import inference, mending, rewinding
from scorekeeper.errors import Refused
from scorekeeper.game import Game
from scorekeeper.lay import Lay
from scorekeeper.moves import Throw
from scorekeeper.scoring import UNSEEN, without
from scorekeeper.sighting import SeenDie, Sighting

STILL_LANDING = 3.0  # seconds after a throw in which a die may tip, or come out from under a hand
MOST_IDS = 500


class Referee:
    def __init__(self) -> None:
        self.after_gap = False  # play may have gone unseen
        self._used: dict[int, bool] = {}  # ids, the oldest first, and whether each was faint
        self._lay: Lay | None = None
        self._lay_before: Lay | None = None
        self._put_down: int | None = None  # the last move whose dice were not seen to roll

    def interrupt(self, gap: bool) -> None:
        """The camera has looked away, or the game is another."""
        self._lay = self._lay_before = None
        self.after_gap = gap

    def die_id(self, move_id: int, die: int) -> int | None:
        lay = self._lay
        return lay.dice[die].id if lay and lay.move == move_id and die < len(lay.dice) else None

    def judge(self, game: Game, sighting: Sighting) -> Game:
        """The game as it stands after this sighting."""
        new = [die for die in sighting.dice if die.id not in self._used and die.arrival != "there"]
        cleared = [die for die in sighting.dice if self._used.get(die.id) and not die.faint]
        self._use(sighting)
        if self._lay:
            self._lay.watch(sighting)
            if self._lay_before and not _counts(game, self._lay.move):
                self._lay_before.watch(sighting)
            game = self._revise(game, self._lay, sighting)
            game = self._admit(game, self._lay, cleared, sighting)
        plain = [die for die in new if not die.faint]
        if not plain:
            return game
        if self._lay and (joined := self._join(game, self._lay, plain, sighting)):
            return joined
        if game.standing.winner:
            return game
        if all(die.arrival == "placed" for die in plain) and not self._uses_a_cup(game):
            return self._query_put_down(game, plain, sighting)
        return self._new_throw(game, self._likeliest(game, plain, new), sighting)

    def read_now(self, game: Game, sighting: Sighting) -> Game:
        """The players say that a throw lies there: the dice not yet entered, or else all."""
        dice = [die for die in sighting.dice if not (die.hidden or die.faint)]
        counted = {
            die.id
            for lay in (self._lay, self._lay_before)
            if lay and (throw := _throw_of(game, lay.move)) and not throw.stray
            for die in lay.dice
        }
        fresh = [die for die in dice if die.id not in counted]
        if not dice:
            raise Refused("The camera sees no dice at rest. Throw again, or enter them by hand.")
        if not fresh:
            raise Refused("Those dice are on the scorepad already. Tap a die to correct it.")
        game.refuse_if_won()
        # Dice kept earlier in the turn may still lie there, and have the older ids.
        fresh.sort(key=lambda die: -die.id)
        sizes = range(min(game.rules.dice, len(fresh)), 0, -1)
        size = next((n for n in sizes if inference.explain(game, _throw(fresh[:n]))), len(fresh))
        self._use(sighting)
        return self._new_throw(game, [die for die in dice if die in fresh[:size]], sighting)

    def read_photo(self, game: Game, sighting: Sighting) -> Game:
        """Every die in one photo is one throw."""
        game.refuse_if_won()
        self.interrupt(gap=False)
        plain = [die for die in sighting.dice if not die.faint]
        return self._new_throw(game, self._likeliest(game, plain, list(sighting.dice)), sighting)

    def _use(self, sighting: Sighting) -> None:
        for die in sighting.dice:
            self._used.pop(die.id, None)
            self._used[die.id] = die.faint
        while len(self._used) > MOST_IDS:
            del self._used[next(iter(self._used))]

    def _new_throw(self, game: Game, dice: list[SeenDie], sighting: Sighting) -> Game:
        throw = _throw(dice)
        if self.after_gap and len(dice) == game.rules.dice and game.turns:
            throw = replace(throw, query="whose")
        game = _enter(game, self._kept_from(game), throw, None, sighting.unread)
        self._begin_lay(game, dice, sighting)
        self.after_gap = self.after_gap and not _counts(game, game.moves[-1].id)
        return game

    def _begin_lay(self, game: Game, dice: list[SeenDie], sighting: Sighting) -> None:
        self._lay_before = self._kept_from(game)
        self._lay = Lay(game.moves[-1].id, dice, sighting.time)
        self._lay.watch(sighting)
        if all(die.arrival == "placed" for die in dice):
            self._put_down = self._lay.move

    def _kept_from(self, game: Game) -> Lay | None:
        """The last throw, passing over a stray one."""
        return self._lay if self._lay and _counts(game, self._lay.move) else self._lay_before

    def _likeliest(self, game: Game, plain: list[SeenDie], new: list[SeenDie]) -> list[SeenDie]:
        """The number of dice in play settles whether something faint is a die."""
        lay = self._kept_from(game)
        for dice in (plain, new):
            kept = lay.with_keep(game, len(dice)) if lay else game
            if inference.explain(kept, _throw(dice)):
                return dice
        return plain

    def _uses_a_cup(self, game: Game) -> bool:
        """Dice from under a cup are never seen to roll. Once such a throw has counted, all do."""
        lay = self._lay
        return lay is not None and lay.move == self._put_down and _counts(game, lay.move)

    def _query_put_down(self, game: Game, dice: list[SeenDie], sighting: Sighting) -> Game:
        throw, last = _throw(dice), game.turn.throws[-1:]
        set_aside = len(dice) < 3 and last and not without(throw.faces, last[0].throw.faces)
        if set_aside or not inference.explain(game, throw):
            return game
        game = game.add(replace(throw, stray=True, query="put down"))
        self._begin_lay(game, dice, sighting)
        return game

    def _revise(self, game: Game, lay: Lay, sighting: Sighting) -> Game:
        """A die has tipped over, or a doubtful one has been read better."""
        table = {die.id: die for die in sighting.dice if not die.hidden}
        for i, was in enumerate(lay.dice):
            die, throw = table.get(was.id), _throw_of(game, lay.move)
            if die is None or throw is None or (die.face, die.doubt) == (was.face, was.doubt):
                continue
            in_doubt = any(place == i for place, _ in throw.unsure)
            untouched = throw.seen == tuple(each.face for each in lay.dice)
            landing = sighting.time - lay.landed <= STILL_LANDING
            if untouched and ((in_doubt and not die.doubt) or (landing and die.face != was.face)):
                lay.dice[i] = die
                game = mending.correct(game, lay.move, i, die.face, die.doubt)
        return game

    def _admit(self, game: Game, lay: Lay, cleared: list[SeenDie], sighting: Sighting) -> Game:
        """Something that landed too faint to count has turned out to be a die."""
        counted = {die.id for die in lay.dice}
        dice = [d for d in cleared if d.id not in counted and d.arrival in ("tumbled", "unknown")]
        if not dice or sighting.time - lay.landed > STILL_LANDING:
            return game
        return self._join(game, lay, dice, sighting) or game

    def _join(self, game: Game, lay: Lay, new: list[SeenDie], sighting: Sighting) -> Game | None:
        """The game with these dice as part of the last throw, if that is what they are."""
        throw, before = _throw_of(game, lay.move), rewinding.without_last(game, lay.move)
        if throw is None or before is None or len(throw.seen) != len(lay.dice):
            return None
        if throw.stray and throw.query != "count":
            return None
        doubts = dict(throw.unsure)
        lying = [
            replace(die, face=throw.faces[i], doubt=doubts.get(i, ""))
            for i, die in enumerate(lay.dice)
        ]
        awaited = throw.stray or UNSEEN in throw.faces
        placed = all(die.arrival == "placed" for die in new)
        next_throw = not placed and inference.explain(game, _throw(new)) is not None
        late = sighting.time - lay.landed > STILL_LANDING
        taken = frozenset(range(len(lying))) - lay.in_sight
        if taken and taken <= doubts.keys() and len(taken) == len(new):
            unreadable = all(doubts[i] in ("cocked", "cut off") for i in taken)
            if next_throw and not unreadable:
                return None
            lying = [die for i, die in enumerate(lying) if i not in taken]
        elif lay.gone or (next_throw and taken and (late or not lay.in_sight)):
            # As many dice as were picked up are the next throw, and not the one that was missing.
            awaited = throw.query == "rolled out" or bool(lay.in_sight and len(taken) != len(new))
            if next_throw or not awaited or throw.faces.count(UNSEEN) != len(new):
                return None
        elif placed and late and not awaited:
            return None
        dice = [*lying, *new]
        whole = replace(_throw(dice), query="whose" if throw.query == "whose" else "")
        missing = max(0, len(throw.faces) - len(dice)) if throw.query == "rolled out" else 0
        joined = _enter(before, self._lay_before, whole, lay.move, missing)
        entered = _throw_of(joined, lay.move)
        if (
            len(dice) > game.rules.dice
            or entered is None
            or (entered.query == "count" and not awaited)
        ):
            return None
        self._lay = Lay(lay.move, dice, sighting.time)
        self._lay.watch(sighting)
        return joined


def _enter(game: Game, lay: Lay | None, throw: Throw, move_id: int | None, missing: int) -> Game:
    if lay and lay.accounts_for(game, len(throw.faces)):
        missing = 0
    kept = lay.with_keep(game, len(throw.faces) + missing) if lay else game
    entered = inference.enter(kept, throw, move_id, missing)
    if _counts(entered, entered.moves[-1].id):
        return entered
    unkept = lay.with_keep(game, game.rules.dice) if lay else game
    return unkept.add(replace(throw, stray=True, query="count"), move_id)


def _throw(dice: Sequence[SeenDie]) -> Throw:
    unsure = tuple((i, die.doubt) for i, die in enumerate(dice) if die.doubt)
    return Throw(tuple(die.face for die in dice), unsure=unsure)


def _throw_of(game: Game, move_id: int) -> Throw | None:
    """None once it has been undone."""
    try:
        action = game.find(move_id)[1].action
    except Refused:
        return None
    return action if isinstance(action, Throw) else None


def _counts(game: Game, move_id: int) -> bool:
    throw = _throw_of(game, move_id)
    return throw is not None and not throw.stray
