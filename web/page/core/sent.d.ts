// Made by `python -m web.views.typescript`. Change the Structs, not this file.
declare namespace Sent {
  interface AcceptTap {
    do: "accept";
    move: number;
    onward?: boolean;
  }
  interface AddThrowTap {
    do: "add throw";
    move: number;
    faces: Array<number>;
    onward?: boolean;
  }
  interface AddTurnTap {
    do: "add turn";
    move: number;
    player: number;
    points?: number | null;
    leaving?: number | null;
    later?: boolean | null;
    onward?: boolean;
  }
  interface AdjustTap {
    do: "adjust";
    player: number;
    points: number;
  }
  interface AdviceView {
    headline: string;
    reason: string;
    aloud: string;
  }
  interface AsSeenTap {
    do: "as seen";
    move: number;
    onward?: boolean;
  }
  interface BankDiceTap {
    do: "bank dice";
    faces: Array<number>;
    kept?: Array<number> | null;
  }
  interface BankTap {
    do: "bank";
    kept?: Array<number> | null;
  }
  interface Banner {
    kind: "bank" | "farkle" | "hot-dice" | "last-round" | "lead" | "meld" | "notice" | "short";
    text: string;
    choices: Array<Choice>;
  }
  interface CameraChoices {
    webcams: Array<string>;
    chosen: string | null;
    in_use: string;
    previews: Array<WebcamView>;
  }
  interface CameraView {
    status: "off" | "paused" | "placing" | "trouble" | "waiting" | "moving" | "read";
    problem: string;
    advice: Array<string>;
    warning: string;
    source: "none" | "camera" | "film" | "browser" | "phone";
    area: [number, number, number, number] | null;
    hint: string;
    tests_passed: number;
    test_faces: Array<number>;
    knows_dice: boolean;
    forgot_dice: boolean;
  }
  interface CarryOnTap {
    do: "carry on";
    move: number;
    onward?: boolean;
  }
  interface CellView {
    move: number;
    mark: string;
    scored: boolean;
    total: number;
    queried: boolean;
  }
  interface ChancesView {
    title: string;
    exact: boolean;
    shares: Record<number, number>;
    labels: Record<number, string>;
  }
  interface Choice {
    label: string;
    tap: Tap;
  }
  interface CorrectTap {
    do: "correct";
    move: number;
    die: number;
    face?: number | null;
    onward?: boolean;
  }
  interface CountTap {
    do: "count";
    move: number;
    onward?: boolean;
  }
  interface DieSpot {
    x: number;
    y: number;
    size: number;
  }
  interface DieView {
    face: number;
    kept: boolean;
    unsure: boolean;
    advised: boolean;
  }
  interface DiscardTap {
    do: "discard";
    move: number;
    onward?: boolean;
  }
  interface Draft {
    turn: TurnInPlay | null;
  }
  interface EndTap {
    do: "end";
  }
  interface ExampleThrow {
    throw: ThrowView;
    words: string;
  }
  interface FarkleDiceTap {
    do: "farkle dice";
    faces: Array<number>;
  }
  interface FarkleTap {
    do: "farkle";
    move?: number | null;
    later?: boolean | null;
    onward?: boolean;
  }
  interface Finding {
    topic: string;
    text: string;
    good: boolean;
    vital: boolean;
  }
  interface Findings {
    findings: Array<Finding>;
  }
  interface FinishTap {
    do: "finish";
    move: number;
    onward?: boolean;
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
    rows: Array<RowView>;
    winner: number | null;
    result: string | null;
    for_place: number;
    play_on: string | null;
    far_seat: string | null;
    ending_now: string;
    turn: TurnInPlay | null;
    chances: ChancesView | null;
    last_turn: TurnView | null;
    banners: Array<Banner>;
    questions: Array<QuestionView>;
    more_questions: number;
    where: WhereView | null;
    landed: ThrowView | null;
    countdown: number | null;
    call: string;
    call_with_faces: string;
    sound: "bank" | "farkle" | "hot dice" | "throw" | "win" | null;
    highlights: Array<Banner>;
    changes: Array<string>;
    narration: string;
    revealed: Revealed | null;
  }
  interface GapView {
    move: number;
    removed: boolean;
  }
  interface GiveTurnTap {
    do: "give turn";
    player: number;
    move?: number | null;
    onward?: boolean;
  }
  interface HandOverTap {
    do: "hand over";
    move: number;
    player?: number | null;
    onward?: boolean;
  }
  interface HowToPlay {
    name: string;
    scores: Array<[string, Array<number>, string]>;
    example: Array<ExampleThrow>;
    play: Array<string>;
  }
  interface Invitation {
    open: boolean;
    codes: Array<PhoneCode>;
    watch_only: boolean;
    phones: Array<PhoneView>;
  }
  interface JoinTap {
    do: "join";
    name: string;
    after?: number | null;
    teammate?: number | null;
    meld?: number | null;
    computer?: "easy" | "medium" | "hard" | null;
    points?: number | null;
  }
  interface JoinTurnsTap {
    do: "join turns";
    move: number;
    onward?: boolean;
  }
  interface KeepTap {
    do: "keep";
    move: number;
    faces: Array<number>;
    onward?: boolean;
  }
  interface KeepView {
    faces: Array<number>;
    points: number;
    chosen: boolean;
    leaves: number;
    advised: boolean;
  }
  interface LeaveTap {
    do: "leave";
    player: number;
  }
  interface Limit {
    bytes: number;
    refusal: string;
  }
  interface Limits {
    photo: Limit;
    scoresheet: Limit;
    everything: Limit;
  }
  interface Look {
    colour: number;
    emblem: number;
  }
  interface MarkedDie {
    x: number;
    y: number;
    size: number;
    face: number;
    mark: "doubtful" | "kept" | "read";
  }
  interface NewGame {
    remembered: Array<ProfileView>;
    seats: Array<SeatView>;
    most_players: number;
    rules: RuleSet;
  }
  interface Nights {
    games: number;
    since: string | null;
    records: Array<RecordView>;
    occasions: Array<string>;
    averages: Array<Array<number | null>>;
  }
  interface NoteView {
    id: string;
    text: string;
    made: string | null;
    removed: boolean;
    edits: number;
    player: string | null;
    game: string | null;
    move: number | null;
    round: number | null;
  }
  interface Notes {
    notes: Array<NoteView>;
  }
  interface OfferView {
    points: number;
    dice: number | null;
    question: string;
  }
  interface OptionView {
    name: string;
    label: string;
    group: string;
    readings: Array<string>;
    needs_six: boolean;
    takes_times: boolean;
  }
  interface PassTurnTap {
    do: "pass turn";
    player: number;
  }
  interface PastGame {
    id: string;
    started: string;
    played: string;
    deleted: boolean;
    rules: string;
    winner: string | null;
    over: boolean;
    place: string | null;
    scores: Array<[string, number]>;
    notes: number;
  }
  interface PastGames {
    games: Array<PastGame>;
    records: Array<RecordView>;
  }
  interface PhoneCode {
    url: string;
    code: string;
    tv: string;
  }
  interface PhoneView {
    id: string;
    name: string;
    since: string;
    plays: boolean;
    family: boolean;
  }
  interface Pictures {
    thrown: Still;
    beside: Still | null;
  }
  interface PlayerPage {
    record: RecordView;
    portrait: string | null;
    story: Array<string>;
    rivals: Array<string>;
    weeks: Array<string>;
    average_turn: Array<number | null>;
    waiting: number;
    also_called: Array<string>;
    others: Array<string>;
  }
  interface PlayerView {
    id: number;
    name: string;
    total: number;
    on_board: boolean;
    left: boolean;
    coached: boolean;
    far: boolean;
    computer: "easy" | "medium" | "hard" | null;
    look: Look;
    team: string | null;
    partners: string;
    needs: string;
    aside: string;
    progress: number;
    place: number;
    average: number | null;
    won: boolean;
    turn_choices: Array<Choice>;
  }
  interface Portrait {
    id: number;
    name: string;
    look: Look;
    team: string;
    total: number;
    place: string;
    title: string;
    sentence: string;
    character: string | null;
    daring: number | null;
    story: Array<string>;
    chances: Array<number | null>;
  }
  interface Preview {
    revision: number;
    stamp: string;
    confirm: boolean;
    now: Array<Titled>;
    versions: Array<Version>;
  }
  interface ProfileView {
    name: string;
    look: Look;
    meld: number | null;
    head_start: number;
    coached: boolean;
    far: boolean;
    no_numbers: boolean;
    counts_first: boolean;
    summary: string;
  }
  interface QuestionView {
    about: "face" | "play" | "score" | "thrower";
    move: number;
    die: number | null;
    faces: Array<number>;
    when: string | null;
    text: string;
    why: string;
    answers: Array<Choice>;
    others: Array<Choice>;
    typed: TotalTap | AddTurnTap | null;
  }
  interface RecordView {
    name: string;
    look: Look;
    games: number;
    wins: number;
    turns: number;
    farkles: number;
    best_turn: number;
    average_turn: number;
    streak: number;
    best_streak: number;
  }
  interface RedoTap {
    do: "redo";
  }
  interface RemoveTurnTap {
    do: "remove turn";
    move: number;
    onward?: boolean;
  }
  interface Removed {
    move: number;
    label: string;
  }
  interface RenameTap {
    do: "rename";
    player: number;
    name: string;
  }
  interface RestoreTurnTap {
    do: "restore turn";
    move: number;
    onward?: boolean;
  }
  interface ResumeARoundLaterTap {
    do: "resume a round later";
    player: number;
    points: number;
    leaving?: number | null;
  }
  interface ResumeTap {
    do: "resume";
    player: number;
    points: number;
    leaving?: number | null;
  }
  interface Revealed {
    player: number;
    notes: Array<string>;
  }
  interface ReviewView {
    players: Array<Portrait>;
    rounds: Array<number | null>;
    exact: boolean;
    turning_points: Array<TurningPointView>;
  }
  interface RollAgainTap {
    do: "roll again";
    faces: Array<number>;
    kept?: Array<number> | null;
  }
  interface RowView {
    round: number | null;
    cells: Record<number, CellView>;
    gaps: Record<number, GapView>;
  }
  interface RuleSet {
    key: string;
    name: string;
    saved: boolean;
    about: string;
    readings: Record<string, string>;
  }
  interface RuleSets {
    sets: Array<RuleSet>;
    scores: Array<OptionView>;
    play: Array<OptionView>;
    switches: Array<SwitchView>;
    removed: Array<string>;
    names: Array<string>;
  }
  interface RulesView {
    key: string;
    name: string;
    dice: number;
    farkles: Array<Choice>;
  }
  interface SeatView {
    name: string;
    computer: "easy" | "medium" | "hard" | null;
  }
  interface Sight {
    stamp: string;
    jpeg: string | null;
    dice: Array<MarkedDie>;
  }
  interface SpringboardTap {
    do: "springboard";
  }
  interface SpringboardTurnTap {
    do: "springboard turn";
    points?: number | null;
  }
  interface State {
    run: string;
    version: number;
    host: boolean;
    family: boolean;
    phone: string | null;
    may_play: boolean;
    demo: boolean;
    loads: number;
    guide: boolean;
    offers_icon: boolean;
    show_chances: boolean;
    warnings: Array<string>;
    camera: CameraView;
    game: GameView | null;
  }
  interface Still {
    jpeg: string;
    width: number;
    height: number;
    spots: Array<DieSpot | null>;
  }
  interface SwitchView {
    game: string;
    name: string;
    reading: string;
    label: string;
  }
  type Tap = ThrowTap | BankTap | SpringboardTap | RollAgainTap | BankDiceTap | FarkleDiceTap | SpringboardTurnTap | PassTurnTap | ResumeTap | ResumeARoundLaterTap | EndTap | AdjustTap | JoinTap | LeaveTap | RenameTap | KeepTap | CorrectTap | ThrewTap | HandOverTap | AcceptTap | AsSeenTap | DiscardTap | CountTap | TotalTap | FarkleTap | GiveTurnTap | FinishTap | AddThrowTap | AddTurnTap | RemoveTurnTap | RestoreTurnTap | CarryOnTap | JoinTurnsTap | UndoTap | RedoTap;
  interface ThrewTap {
    do: "threw";
    move: number;
    player?: number | null;
    onward?: boolean;
  }
  interface ThrowTap {
    do: "throw";
    faces: Array<number>;
  }
  interface ThrowView {
    move: number;
    dice: Array<DieView>;
    counts: boolean;
    stray: boolean;
    worth: string;
    keeps: Array<KeepView>;
    can_add: boolean;
    hand_over: Choice | null;
  }
  interface Titled {
    title: string;
    turn: TurnView;
  }
  interface TotalTap {
    do: "total";
    points: number;
    move?: number | null;
    leaving?: number | null;
    onward?: boolean;
  }
  interface TurnInPlay {
    player: number;
    name: string;
    move: number | null;
    points: number;
    outcome: string;
    sprung: string | null;
    carried: number;
    throws: Array<ThrowView>;
    faults: Array<string>;
    dice: number | null;
    next_throw: string;
    odds: string;
    goal: string;
    most_dice: number;
    bank_label: string;
    bank_scores: boolean;
    bank_keeps: Array<number> | null;
    why_not_bank: string | null;
    second_farkle: string | null;
    offer: OfferView | null;
    advice: AdviceView | null;
    to_check: number | null;
  }
  interface TurnSheet {
    player: number;
    name: string;
    move: number | null;
    points: number;
    outcome: string;
    sprung: string | null;
    carried: number;
    throws: Array<ThrowView>;
    faults: Array<string>;
    title: string;
    crossed_out: boolean;
    restore: Choice | null;
    was: string | null;
    questions: Array<QuestionView>;
    splits: Array<number>;
    can_add_throw: boolean;
    can_rewrite: boolean;
    mends: Array<Choice>;
    gives: Array<Choice>;
    missed: Array<Choice>;
    removed: Array<Removed>;
  }
  interface TurnView {
    player: number;
    name: string;
    move: number | null;
    points: number;
    outcome: string;
    sprung: string | null;
    carried: number;
    throws: Array<ThrowView>;
    faults: Array<string>;
  }
  interface TurningPointView {
    move: number;
    place: number;
    look: Look;
    round: number | null;
    text: string;
  }
  interface UndoTap {
    do: "undo";
  }
  interface Version {
    label: string;
    tap: Tap;
    turns: Array<Titled>;
    changes: Array<string>;
  }
  interface WebcamView {
    name: string;
    jpeg: string | null;
    note: string;
  }
  interface WhereView {
    text: string;
    yes: ResumeTap | null;
    players: Array<Choice>;
  }
}
