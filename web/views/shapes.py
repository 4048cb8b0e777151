"""What the page is sent about the table. Its types are made from these: see typescript.py."""

from typing import Literal

from msgspec import Struct

from scorekeeper.edits import taps
from scorekeeper.edits.taps import Tap
from scorekeeper.game.moves import Strength
from web.camera.status import SourceKind, Status
from web.looks import Look

Sound = Literal["throw", "bank", "farkle", "hot dice", "win"]
BannerKind = Literal["bank", "meld", "short", "farkle", "hot-dice", "last-round", "lead", "notice"]


class Choice(Struct):
    """A button, and the tap that it sends."""

    label: str
    tap: Tap


class DieView(Struct):
    face: int  # 0 if nobody has seen it
    kept: bool
    unsure: bool
    advised: bool = False


class KeepView(Struct):
    faces: tuple[int, ...]
    points: int
    chosen: bool
    leaves: int  # dice to throw next
    advised: bool = False


class ThrowView(Struct):
    move: int
    dice: list[DieView]
    counts: bool
    stray: bool  # it was set aside; one that does not count may also have come too late
    worth: str
    keeps: list[KeepView]
    can_add: bool
    hand_over: Choice | None


class TurnView(Struct):
    player: int
    name: str
    move: int | None  # its first
    points: int
    outcome: str
    sprung: str | None
    carried: int  # the points before its first throw
    throws: list[ThrowView]
    faults: list[str]


class AdviceView(Struct):
    headline: str
    reason: str
    aloud: str = ""  # for a child who may not read yet


class OfferView(Struct):
    """A springboard."""

    points: int
    dice: int | None  # not known after a total that was typed
    question: str


class TurnInPlay(TurnView):
    dice: int | None  # to throw next, after the keep that is shown
    next_throw: str
    odds: str  # of a farkle, for those who ask
    goal: str
    most_dice: int  # that may be thrown next
    bank_label: str
    bank_scores: bool
    bank_keeps: tuple[int, ...] | None  # the dice that Bank keeps, if not those that are shown
    why_not_bank: str | None
    second_farkle: str | None  # asked before Farkle counts, if it may mean the last turn's
    offer: OfferView | None
    advice: AdviceView | None = None
    to_check: int | None = None  # the throw whose score is held back, for its player to count


class ChancesView(Struct):
    title: str
    exact: bool
    shares: dict[int, float]  # by player, from 0 to 1; a team's members each have the team's
    labels: dict[int, str]


class PlayerView(Struct):
    id: int
    name: str
    total: int
    on_board: bool
    left: bool
    coached: bool
    far: bool  # their dice are typed, and not thrown on the felt
    computer: Strength | None
    look: Look
    team: str | None
    partners: str  # the others in it
    needs: str
    aside: str  # the little that a phone has room for
    progress: float  # towards the target, from 0 to 1
    place: int  # from 1; those who are level share one
    average: int | None  # of their turns so far
    won: bool
    turn_choices: list[Choice]  # the ways to give this player the turn


class CellView(Struct):
    move: int
    mark: str
    scored: bool
    total: int
    queried: bool


class GapView(Struct):
    """A seat that play passed over."""

    move: int  # of the turn that was removed from it, or else of the one that came next
    removed: bool


class RowView(Struct):
    round: int | None  # None for adjustments
    cells: dict[int, CellView]  # by player
    gaps: dict[int, GapView]  # likewise


class Banner(Struct):
    kind: BannerKind
    text: str
    choices: list[Choice] = []


class QuestionView(Struct):
    about: Literal["score", "thrower", "face", "play"]
    move: int
    die: int | None  # whose face would answer it
    faces: tuple[int, ...]  # of the throw to show with it
    when: str | None  # which turn, where the question does not make that plain
    text: str
    why: str
    answers: list[Choice]
    others: list[Choice]  # under Other
    typed: taps.Total | taps.AddTurn | None  # under Other too; the page fills in its points


class WhereView(Struct):
    text: str
    yes: taps.Resume | None  # None when the referee has no guess
    players: list[Choice]  # the page adds the points at stake to their taps


class RulesView(Struct):
    key: str
    name: str
    dice: int
    farkles: list[Choice]  # the ways to write one in; their taps still need a turn


class Revealed(Struct):
    """The player whom a parent is showing after the game, with her notes on them."""

    player: int
    notes: tuple[str, ...]


class GameView(Struct):
    id: str
    revision: int
    stamp: str  # a tap sends it back, to say what its player saw
    date: str
    can_undo: bool
    can_redo: bool
    rules: RulesView
    players: list[PlayerView]  # in playing order
    columns: list[int]  # the same, in the order shown
    round: str
    rows: list[RowView]
    winner: int | None
    result: str | None
    for_place: int  # 1, unless they are playing on after a win
    play_on: str | None  # the label of the button that plays on for places
    far_seat: str | None  # what to do about a far-away player or a computer who is due, or is next
    ending_now: str  # what stopping now would mean
    turn: TurnInPlay | None
    chances: ChancesView | None
    last_turn: TurnView | None
    banners: list[Banner]  # the weightiest first, since a screen shows one
    questions: list[QuestionView]  # one at a time, the newest first
    more_questions: int
    where: WhereView | None  # it is asked before any other question
    landed: ThrowView | None  # dice that are shown at once, while their score waits
    countdown: int | None
    call: str
    call_with_faces: str
    sound: Sound | None
    highlights: list[Banner]  # what the last step brought that deserves a moment on the TV
    changes: list[str]
    narration: str  # in the demo
    revealed: Revealed | None


class CameraView(Struct):
    status: Status
    problem: str
    advice: tuple[str, ...]
    warning: str  # the piece of that advice, if any, which the game's own news must not hide
    source: SourceKind
    area: tuple[float, float, float, float] | None
    hint: str  # while it is being placed
    tests_passed: int  # a good test throw ends the guide
    test_faces: tuple[int, ...]  # of the last
    knows_dice: bool
    forgot_dice: bool  # and they can be brought back


class State(Struct):
    run: str  # versions count from 0 in each
    version: int
    host: bool
    family: bool  # the host, or one of the family's phones
    phone: str | None  # what the host's list calls this one
    may_play: bool
    demo: bool
    loads: int
    guide: bool
    offers_icon: bool
    show_chances: bool
    warnings: list[str]
    camera: CameraView
    game: GameView | None
