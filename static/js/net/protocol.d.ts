// Generated from the msgspec classes by `make format`. Do not edit.

/** The fields of the command of one type, as a page gives them to the socket. */
export type Fields<Type extends Command["type"]> = Omit<
  Extract<Command, { type: Type }>,
  "type" | "id"
>;

/** The reply or push of one type. */
export type FrameOf<Type extends Frame["type"]> = Extract<Frame, { type: Type }>;

export type Command =
  | Attempt
  | CloseRound
  | ClubRound
  | Daily
  | Deals
  | DeleteClub
  | Draw
  | EditClub
  | Ended
  | HandIn
  | Hint
  | Join
  | JoinClub
  | Leave
  | LeaveClub
  | Match
  | New
  | Open
  | Ping
  | Play
  | Practice
  | Redo
  | Rematch
  | RemoveMember
  | RemovePlayer
  | ReplaceLink
  | Restart
  | Review
  | Rewind
  | Round
  | StartClub
  | Sync
  | Tee
  | Undo
  | Visible
  | Watch
  | WatchClub
  | Winnable;

export type Frame =
  | AttemptReply
  | BoardReply
  | ClubGone
  | Clubhouse
  | Course
  | DealsReply
  | EndedReply
  | Erased
  | ErrorReply
  | FirstMistake
  | HintReply
  | Pong
  | Ranks
  | Replaced
  | ReviewReply
  | ScorecardReply
  | Standings
  | SyncReply
  | Verdict
  | Working;

export type Advice = {
  move: string;
  win_chance: number;
  reason: string;
  run: string[];
  named: string[];
};

export type Attempt = {
  type: "attempt";
  id: string;
  game: string;
  finish?: "best" | "unaided" | null;
  moves: number;
  move: string;
};

export type AttemptReply = {
  type: "attempt";
  re: string | null;
  is_good: boolean;
  better: Advice;
};

export type BarView = {
  label: string;
  cleared: boolean;
  clean: number;
  open: number;
  par: boolean;
};

export type BoardReply = {
  type: "board";
  re: string | null;
  board: BoardView;
  record?: Record<string, any>;
};

export type BoardView = {
  game: string;
  version: number;
  kind: string;
  rules: Rules;
  deal: string | null;
  level: Level | null;
  status: Status;
  columns: string[][];
  waste: string;
  stock: number;
  score: number;
  chain: number;
  longest_chain: number;
  moves: number;
  elapsed_ms: number;
  running: boolean;
  timed: boolean;
  line: string;
  pile: string[];
  at_stake: boolean;
  won_before: boolean;
  sealed: boolean;
  daily: DailyView | null;
  hole: HoleView | null;
  practice: PracticeView | null;
};

export type CloseRound = {
  type: "close_round";
  id: string;
  round: string;
};

export type ClubGone = {
  type: "club_gone";
  re: string | null;
  club: string;
};

export type ClubRound = {
  type: "club_round";
  id: string;
  zone?: string | null;
  club: string;
  rules?: Rules;
  holes: 1 | 3 | 9 | 18;
};

export type Clubhouse = {
  type: "clubhouse";
  re: string | null;
  club: string;
  name: string;
  today: string;
  par: number;
  worst: number;
  assisted_counts: boolean;
  handicaps: boolean;
  members: MemberView[];
  you: number;
  your_name: string;
  weeks: WeekView[];
  winners: WinnersView[];
  has_earlier_winners: boolean;
  round: RoundView | null;
};

export type ClubsRowView = [member: number | null, place: number | null, total: number, days: number[], allowance: number | null];

export type CoachView = {
  strokes: number[];
  total: number;
};

export type Course = {
  type: "course";
  re: string | null;
  round: string;
  players: WhereaboutsView[];
};

export type Daily = {
  type: "daily";
  id: string;
  rules?: Rules;
  date?: string | null;
  zone?: string | null;
};

export type DailyRowView = {
  rank: number;
  name: string;
  cards_left: number;
  score: number;
  time_ms: number;
  you: boolean;
};

export type DailyView = {
  date: string;
  par: number;
  perfect: number;
  ranked: boolean;
  clean: boolean;
  ranked_until_ms: number | null;
  sealed_until_ms: number;
  share: string | null;
};

export type Day = {
  state: "open" | "playing" | "counted" | "assisted" | "missed";
  strokes?: number | null;
  cards_left?: number | null;
  clean?: boolean;
};

export type Deals = {
  type: "deals";
  id: string;
  rules?: Rules;
  level: Level;
  count?: number;
};

export type DealsReply = {
  type: "deals";
  re: string | null;
  numbers: string[];
};

export type DeleteClub = {
  type: "delete_club";
  id: string;
  zone?: string | null;
  club: string;
};

export type Draw = {
  type: "draw";
  id: string;
  game: string;
  version: number;
};

export type EditClub = {
  type: "edit_club";
  id: string;
  zone?: string | null;
  club: string;
  name?: string | null;
  assisted_counts?: boolean | null;
  handicaps?: boolean | null;
};

export type Ended = {
  type: "ended";
  id: string;
  game: string;
  finish?: "best" | "unaided" | null;
};

export type EndedReply = {
  type: "ended";
  re: string | null;
  board: BoardView;
  is_past: boolean;
};

export type Entry = {
  game: string;
  rules: Rules;
  deal: string;
  level?: Level | null;
  replaces?: string | null;
  replaces_version?: number | null;
  version?: number;
  line?: string;
  moves?: number;
  steps?: string;
  timed?: boolean;
  played_ms?: number | null;
};

export type Erased = {
  type: "erased";
  re: string | null;
  just_erased: boolean;
};

export type ErrorReply = {
  type: "error";
  re: string | null;
  code: string;
  message: string;
  board?: BoardView;
};

export type FirstMistake = {
  type: "first_mistake";
  re: string | null;
  command: string;
  opening_chance: number;
  steps: Step[];
  habits: Record<Habit, string>;
};

export type Habit = "drew_early" | "spent_needed" | "wrong_twin" | "short_run" | "left_hard_card" | "left_tall_column" | "few_openings";

export type HandIn = {
  type: "hand_in";
  id: string;
  game: string;
  version: number;
};

export type Hint = {
  type: "hint";
  id: string;
  game: string;
  version: number;
};

export type HintReply = {
  type: "hint";
  re: string | null;
  move: string;
  win_chance: number;
  reason: string;
  run: string[];
  named: string[];
};

export type HoleView = {
  round: string;
  number: number;
  holes: number;
  handed_in: boolean;
};

export type Join = {
  type: "join";
  id: string;
  round: string;
};

export type JoinClub = {
  type: "join_club";
  id: string;
  zone?: string | null;
  club: string;
};

export type Leave = {
  type: "leave";
  id: string;
  round: string;
};

export type LeaveClub = {
  type: "leave_club";
  id: string;
  zone?: string | null;
  club: string;
};

export type Level = "easy" | "medium" | "hard";

export type LineView = {
  line: string;
  pile: string[];
  score: number;
  cards_left: number;
};

export type Match = {
  type: "match";
  id: string;
  rules?: Rules;
  opponent?: string | null;
  handicaps?: boolean;
};

export type MemberView = {
  id: string;
  name: string;
};

export type New = {
  type: "new";
  id: string;
  rules?: Rules;
  deal?: string | null;
  level?: Level | null;
};

export type Open = {
  type: "open";
  id: string;
  game?: string | null;
  rules?: Rules;
  level?: Level | null;
};

export type OpponentView = {
  computer: string;
  name: string;
  picture: string;
  cards_left: number;
  score: number;
};

export type Outcome = "stored" | "overtaken" | "forked" | "refused" | "later";

export type OwnRanks = {
  clean: RankView | null;
  open: RankView | null;
};

export type Ping = {
  type: "ping";
  id: string;
};

export type Play = {
  type: "play";
  id: string;
  game: string;
  version: number;
  card: string;
};

export type PlayerView = {
  seat: number;
  name: string;
  you: boolean;
  computer: string | null;
  strokes: number[];
  total: number;
  allowance: number;
  place: number | null;
  late: boolean;
  left: boolean;
  out_of_time: boolean;
  starter: boolean;
  awaited: boolean;
};

export type Pong = {
  type: "pong";
  re: string | null;
  owner: string;
  former_owners: string[];
};

export type Practice = {
  type: "practice";
  id: string;
  game: string;
  moves: number;
};

export type PracticeView = {
  stock: string[];
};

export type RankView = {
  rank: number;
  of: number;
  percentile: number | null;
  bar: number;
};

export type Ranks = {
  type: "ranks";
  re: string | null;
  date: string;
  deals: Record<Rules, OwnRanks>;
};

export type Redo = {
  type: "redo";
  id: string;
  game: string;
  version: number;
};

export type Rematch = {
  type: "rematch";
  id: string;
  round: string;
};

export type RemoveMember = {
  type: "remove_member";
  id: string;
  zone?: string | null;
  club: string;
  member: string;
};

export type RemovePlayer = {
  type: "remove_player";
  seat: number;
  id: string;
  round: string;
};

export type ReplaceLink = {
  type: "replace_link";
  id: string;
  zone?: string | null;
  club: string;
};

export type Replaced = {
  type: "replaced";
  re: string | null;
  game: string;
  by: string;
};

export type Restart = {
  type: "restart";
  id: string;
  game: string;
  version: number;
};

export type ResultView = {
  cards_left: number;
  score: number;
  time_ms: number;
  chains: number[];
};

export type Review = {
  type: "review";
  parts?: boolean;
  id: string;
  game: string;
  finish?: "best" | "unaided" | null;
};

export type ReviewReply = {
  type: "review";
  re: string | null;
  board: BoardView;
  opening_chance: number;
  steps: Step[];
  habits: Record<Habit, string>;
  last_winnable: number | null;
  coach: LineView | null;
  best: LineView | null;
};

export type Rewind = {
  type: "rewind";
  id: string;
  game: string;
  version: number;
  moves: number;
};

export type Round = {
  type: "round";
  id: string;
  rules?: Rules;
  holes: 1 | 3 | 9 | 18;
  players?: number | null;
  opponents?: string[];
  handicaps?: boolean;
};

export type RoundView = {
  round: string;
  rules: Rules;
  holes: number;
  players: number;
  joined: boolean;
  finished: boolean;
};

export type Rules = "classic" | "relaxed" | "strict";

export type ScorecardReply = {
  type: "scorecard";
  re: string | null;
  round: string;
  rules: Rules;
  holes: number;
  par: number;
  match: boolean;
  handicaps: boolean;
  minutes_a_hole: number | null;
  expires_ms: number;
  final: boolean;
  awaited: number;
  awaited_names: string[];
  free_seats: number;
  closed: boolean;
  may_close: boolean;
  rematch: string | null;
  rematch_state: "invited" | "playing" | "over" | null;
  your_name: string | null;
  share: string | null;
  games: string[];
  coach: CoachView;
  players: PlayerView[];
};

export type StandingView = {
  par: number;
  perfect: number;
  win_chance: number;
  difficulty: Level;
  players: number;
  histogram: BarView[];
  you: YouView;
  clean: DailyRowView[];
  open: DailyRowView[];
  opponents: OpponentView[];
};

export type Standings = {
  type: "standings";
  re: string | null;
  date: string;
  today: string;
  zone: string;
  now_ms: number;
  next_day_ms: number;
  ranked_until_ms: number;
  sealed_until_ms: number;
  deals: Record<Rules, StandingView>;
};

export type StartClub = {
  type: "club";
  id: string;
  zone?: string | null;
  name: string;
  handicaps?: boolean;
};

export type Status = "playing" | "won" | "stuck";

export type Step = {
  move: string;
  chance: number;
  cost: number;
  luck: number;
  better: Advice | null;
  cards_cost: number;
  mistake: boolean;
  habit: Habit | null;
};

export type Sync = {
  type: "sync";
  id: string;
  device: string;
  games: Entry[];
};

export type SyncReply = {
  type: "synced";
  re: string | null;
  results: SyncResult[];
  record: Record<string, any>;
};

export type SyncResult = {
  game: string;
  outcome: Outcome;
  board?: BoardView | null;
  copy?: string | null;
  set_aside?: string | null;
  message?: string | null;
};

export type Tee = {
  type: "tee";
  hole?: number | null;
  id: string;
  round: string;
};

export type Undo = {
  type: "undo";
  id: string;
  game: string;
  version: number;
};

export type Verdict = {
  type: "verdict";
  re: string | null;
  winnable: boolean;
  rewind_to: number | null;
};

export type Visible = {
  type: "visible";
  id: string;
  game: string;
  visible: boolean;
};

export type Watch = {
  type: "watch";
  id: string;
  date?: string | null;
  zone?: string | null;
};

export type WatchClub = {
  type: "watch_club";
  id: string;
  zone?: string | null;
  club: string;
};

export type WeekView = {
  monday: string;
  final: boolean;
  final_ms: number;
  assisted_counts: boolean;
  unsealed: number;
  tables: Record<Rules, ClubsRowView[]>;
  days: Day[];
};

export type WhereaboutsView = {
  name: string;
  you: boolean;
  computer: string | null;
  left: boolean;
  here: boolean;
  hole: number | null;
  cards_left: number | null;
  minutes_left: number | null;
};

export type Winnable = {
  type: "winnable";
  id: string;
  game: string;
  version: number;
};

export type WinnersView = {
  monday: string;
  rules: Rules;
  names: string[];
  others: number;
  total: number;
  is_net: boolean;
};

export type Working = {
  type: "working";
  re: string | null;
  command: string;
  message: string;
  done: number;
  of: number;
};

export type YouView = {
  state: string;
  best: ResultView | null;
  share: string | null;
  clean: RankView | null;
  open: RankView | null;
  ranked_until_ms: number | null;
  expired: boolean;
  best_in_time: ResultView | null;
  best_clean: ResultView | null;
  game: string | null;
};
