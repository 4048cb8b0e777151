// Made by `python -m web.views.typescript`. Change the Structs, not this file.
declare namespace Sent {
  interface AdviceView {
    headline: string;
    reason: string;
  }
  interface Banner {
    kind: "bank" | "farkle" | "hot-dice" | "last-round" | "meld" | "notice" | "short";
    text: string;
    choices: Array<Choice>;
  }
  interface CameraView {
    status: "moving" | "off" | "paused" | "placing" | "read" | "trouble" | "waiting";
    problem: string;
    advice: Array<string>;
    source: "browser" | "camera" | "film" | "none" | "phone";
    area: [number, number, number, number] | null;
  }
  interface Cameras {
    webcams: Array<string>;
    chosen: string | null;
  }
  interface CellView {
    move: number;
    mark: string;
    scored: boolean;
    total: number;
    queried: boolean;
  }
  interface Choice {
    label: string;
    tap: Tap;
  }
  interface DieView {
    face: number;
    kept: boolean;
    unsure: boolean;
  }
  interface GameView {
    id: string;
    revision: number;
    stamp: string;
    date: string;
    can_undo: boolean;
    can_redo: boolean;
    rules: RulesView;
    players: Array<PlayerView>;
    columns: Array<number>;
    round: string;
    rounds: Array<Record<number, CellView>>;
    winner: number | null;
    result: string | null;
    turn: TurnInPlay | null;
    last_turn: TurnView | null;
    banners: Array<Banner>;
    questions: Array<QuestionView>;
    more_questions: number;
    whose: Array<Choice> | null;
    banking: boolean;
    countdown: number | null;
    call: string;
    sound: "bank" | "farkle" | "hot dice" | "throw" | "win" | null;
    changes: Array<string>;
  }
  interface Invitation {
    open: boolean;
    codes: Array<PhoneCode>;
    watch_only: boolean;
  }
  interface KeepView {
    faces: Array<number>;
    points: number;
    chosen: boolean;
    advised: boolean;
  }
  interface Look {
    colour: number;
    emblem: number;
  }
  interface MarkedDie {
    key: number;
    x: number;
    y: number;
    size: number;
    face: number;
    mark: "doubtful" | "kept" | "read";
    move: number | null;
    place: number | null;
  }
  interface NewGame {
    remembered: Array<Remembered>;
    seats: Array<Seat>;
    most_players: number;
    rules: string;
    called: string;
    readings: Record<string, string>;
  }
  interface PhoneCode {
    url: string;
    code: string;
  }
  interface PlayerView {
    id: number;
    name: string;
    total: number;
    on_board: boolean;
    left: boolean;
    coached: boolean;
    look: Look;
    team: string | null;
    rank: string;
    needs: string;
    progress: number;
    won: boolean;
    turn_choices: Array<Choice>;
  }
  interface QuestionView {
    move: number | null;
    die: number | null;
    about: string | null;
    text: string;
    answers: Array<Choice>;
  }
  interface Remembered {
    name: string;
    look: Look;
  }
  interface RulesView {
    key: string;
    name: string;
    dice: number;
    leaves_dice: boolean;
    scores: Array<[string, string]>;
    play: Array<string>;
  }
  interface Seat {
    name: string;
    team: number;
    meld: string;
  }
  interface Sight {
    stamp: string;
    jpeg: string | null;
    photo: boolean;
    dice: Array<MarkedDie>;
  }
  interface State {
    run: string;
    version: number;
    host: boolean;
    may_play: boolean;
    demo: boolean;
    guide: boolean;
    warnings: Array<string>;
    camera: CameraView;
    game: GameView | null;
  }
  interface Tap {
    do: string;
    move?: number | null;
    die?: number | null;
    face?: number | null;
    faces?: Array<number> | null;
    points?: number | null;
    player?: number | null;
    name?: string | null;
  }
  interface ThrowView {
    move: number;
    dice: Array<DieView>;
    counts: boolean;
    worth: string;
    keeps: Array<KeepView>;
    can_add: boolean;
    hand_over: Choice | null;
  }
  interface TurnInPlay {
    player: number;
    name: string;
    move: number | null;
    points: number;
    outcome: string;
    sprung: string | null;
    throws: Array<ThrowView>;
    faults: Array<string>;
    mends: Array<Choice>;
    dice: number | null;
    next_throw: string;
    odds: string;
    goal: string;
    progress: number | null;
    short_by: number;
    bank_label: string;
    bank_urged: boolean;
    why_not_bank: string | null;
    why_not_total: string | null;
    offer: string | null;
    advice: AdviceView | null;
  }
  interface TurnView {
    player: number;
    name: string;
    move: number | null;
    points: number;
    outcome: string;
    sprung: string | null;
    throws: Array<ThrowView>;
    faults: Array<string>;
    mends: Array<Choice>;
  }
}
