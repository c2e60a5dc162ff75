// Made from the server's structs by `python -m tools.make_page_types`. Do not edit it.

export interface AcceptAnswer {
  type: "accept_answer";
  question: number;
  text: string;
  accepted?: boolean;
  ref?: number | null;
}

export interface Accepted {
  type: "accepted";
  ref: number;
}

export interface Add {
  type: "add";
  turn: number;
  added: number;
  result: number | null;
}

export interface AddBot {
  type: "add_bot";
  bot?: string;
  ref?: number | null;
}

export interface Added {
  type: "added";
  seat: number;
  added: number;
  result: number;
}

export interface AlgorithmChosen {
  type: "algorithm_chosen";
  seat: number;
}

export interface AlgorithmStopped {
  type: "algorithm_stopped";
  seat: number;
}

export interface AllowPage {
  type: "allow_page";
  secret?: string;
  number?: string;
  ref?: number | null;
}

export interface Answer {
  type: "answer";
  question: number;
  choice: number;
}

export interface AnswerCheck {
  type: "answer_check";
  part: number;
  choice: number;
  ref?: number | null;
}

export interface ArchiveFinisher {
  result: RacePlace;
  student: Student | null;
  chances: number[];
}

export interface AskAgain {
  type: "ask_again";
  question: number;
  again?: boolean;
  ref?: number | null;
}

export interface AskToBe {
  type: "ask_to_be";
  player?: string;
  ref?: number | null;
}

export interface Asked {
  type: "asked";
  number: number;
  id: string;
  text: string;
  choices: string[];
  points: number;
  kind: "choice" | "number" | "poll" | "several" | "typed";
  picture: string;
  rule: "" | "copycat" | "minefield" | "nearest" | "vanishing" | "wager";
}

export interface AskedAgain {
  type: "asked_again";
  seat: number;
}

export interface Attendee {
  status: string;
  student?: Student | null;
  player?: string;
  nickname?: string;
  muted?: boolean;
  host?: boolean;
}

export interface Automatic {
  type: "automatic";
  on: boolean;
}

export interface Award {
  title: string;
  unit: string;
  sprite: string;
}

export interface BeginClass {
  type: "begin_class";
  options?: { [key: string]: boolean | number | string };
  end_matches?: boolean;
  ref?: number | null;
}

export interface BeginEvent {
  type: "begin_event";
  kind: string;
  options?: { [key: string]: boolean | number | string };
  end_matches?: boolean;
  ref?: number | null;
}

export interface BeginLesson {
  type: "begin_lesson";
  lesson: string;
  end_matches?: boolean;
  ref?: number | null;
}

export interface BeginParty {
  type: "begin_party";
  playlist?: string[];
  options?: { [key: string]: { [key: string]: boolean | number | string } };
  end_matches?: boolean;
  minutes?: 0 | 15 | 30 | 60;
  mingle?: boolean;
  ref?: number | null;
}

export interface BeginQuiz {
  type: "begin_quiz";
  pack: string;
  options?: { [key: string]: boolean | number | string };
  end_matches?: boolean;
  language?: string;
  ref?: number | null;
}

export interface Bet {
  type: "bet";
  ending: number;
  stake: number | null;
}

export interface BetPlaced {
  type: "vault_bet_placed";
  seat: number;
}

export interface Board {
  title: string;
  lines?: string[];
  columns?: string[];
  rows?: BoardRow[];
  status?: string;
  more?: number;
  only?: string;
  drawings?: Drawing[];
  question?: Prompt | null;
}

export interface BoardOpened {
  type: "board_opened";
}

export interface BoardRow {
  seat: number;
  cells: string[];
  mood?: string;
}

export interface BotInfo {
  name: string;
  title: string;
  about: string;
  avatar: string;
}

export interface Bout {
  mine: ("SHARE" | "STEAL")[];
  theirs: ("SHARE" | "STEAL")[];
  coins: number;
  suspect: number | null;
  guess: number | null;
  most_coins: number;
}

export interface BoutOpened {
  type: "bout_opened";
  bout: number;
  seats: [number, number];
  new_duel: boolean;
}

export interface Card {
  title: string;
  finding: string;
  question: string;
  picture?: string;
}

export interface CardLaid {
  type: "vault_card_laid";
  side: number;
}

export interface Catalogue {
  type: "catalogue";
  games: GameInfo[];
  events?: EventInfo[];
  mark?: string;
}

export interface ChangeInvitation {
  type: "change_invitation";
  ref?: number | null;
}

export interface Chart {
  title: string;
  kind: "bars" | "lines";
  x_label: string;
  y_label: string;
  ticks: string[];
  series: Series[];
  marks?: Mark[];
  hatching?: string;
}

export interface Chat {
  type: "chat";
  text: string;
  ref?: number | null;
}

export interface Choose {
  type: "choose";
  round: number;
  choice: string;
}

export interface Claim {
  type: "claim";
  cell: number;
}

export interface ClaimHost {
  type: "claim_host";
  secret: string;
  ref?: number | null;
}

export interface Claimed {
  type: "claimed";
  seat: number;
  cell: number;
}

export interface ClassSummary {
  key: string;
  name: string;
  students: number;
  closed: boolean;
}

export interface Closed {
  type: "closed";
  code: string;
  reason: string;
}

export interface Committed {
  type: "committed";
  seat: number;
}

export interface Conduct {
  pace: "self" | "teacher" | "timer";
  timed: boolean;
  order: "all" | "questions" | "written";
  leaderboard: boolean;
  reveals: boolean;
  only: number;
}

export interface Configure {
  type: "configure";
  options?: { [key: string]: boolean | number | string };
  game?: string | null;
  ref?: number | null;
}

export interface Create {
  type: "create";
  game: string;
  options?: { [key: string]: boolean | number | string };
  bots?: string[];
  ref?: number | null;
}

export interface Denied {
  type: "turf_denied";
  seat: number;
  victim: number;
  cell: number;
}

export interface DenyConquerView {
  type: "deny_conquer_view";
  scores: number[];
  gone: number[];
  size: number;
  brush: string;
  open: boolean;
  owners: number[];
  locks: HeldCell[];
  bombs?: number[];
}

export interface Difficulty {
  number: number;
  text: string;
  kind: string;
  solution: string;
  right: number;
  answered: number;
  percent: number | null;
  others: [string, number, boolean][];
  keyed: [string, number, boolean][];
  choices: string[];
  key: number[];
  pack_key: number[];
  left_out: boolean;
}

export interface Drawing {
  strokes: string;
  caption?: string;
  seat?: number | null;
}

export interface DrawnCard {
  title: string;
  finding: string;
  question: string;
  picture: string;
}

export interface DrawnChart {
  chart: Chart;
  svg: Shape;
}

export interface DrawnReport {
  results: DrawnResults;
  report: QuizReport | null;
  who: WhoIsWho | null;
  unread: number;
}

export interface DrawnResults {
  title: string;
  charts: DrawnChart[];
  cards: DrawnCard[];
  population: [string, string, number][];
}

export interface Eject {
  type: "eject";
  player: string;
  ban?: "address" | "id" | "no";
  ref?: number | null;
}

export interface Emote {
  type: "emote";
  emote: string;
  ref?: number | null;
}

export interface Enclosed {
  type: "turf_enclosed";
  seat: number;
  cells: number[];
}

export interface EngineFinisher {
  seat: number;
  place: number;
  score: string;
  mood: string;
}

export interface EngineReplied {
  type: "replied";
  seat: number;
}

export interface EnterRace {
  type: "enter_race";
  chances: [number, number, number, number, number];
  ref?: number | null;
}

export interface EventHead {
  type: "head";
  event: string;
  title: string;
  kind: string;
  at: number;
  players: number;
  over: boolean;
  class_key: string;
  class_name: string;
  file_stem: string;
}

export interface EventInfo {
  name: string;
  dials: OptionSpec[];
  defaults: { [key: string]: boolean | number | string };
  playlist: string[];
  options: { [key: string]: { [key: string]: boolean | number | string } };
}

export interface Exhibit {
  key: string;
  label: string;
}

export interface ExperimentView {
  type: "experiment_view";
  scores: number[];
  gone: number[];
  round: number;
  asked: Prompt | null;
  role: string;
  cue: number | null;
}

export interface Exploded {
  type: "exploded";
  seat: number;
  cell: number;
}

export interface FetchPicture {
  type: "fetch_picture";
  ref?: number | null;
}

export interface Finalist {
  seat: number;
  plea: number | null;
  laid: boolean;
  card: "SHARE" | "STEAL" | "TRAP" | null;
}

export interface ForgeryAnswered {
  type: "forgery_answered";
  seat: number;
}

export interface ForgeryBeatBegan {
  type: "forgery_beat";
  beat: "briefing" | "drawing" | "naming" | "replay" | "sold" | "unmasked" | "votes" | "voting" | "waiting" | "wiped";
}

export type ForgeryRecord = [escapes: number, right_votes: number, suspected: number];

export interface ForgeryView {
  type: "forgery_view";
  scores: number[];
  gone: number[];
  beat: "briefing" | "drawing" | "naming" | "replay" | "sold" | "unmasked" | "votes" | "voting" | "waiting" | "wiped";
  headline: string;
  detail: string;
  round: number;
  rounds: number;
  sheet: number;
  category: string;
  order: number[];
  artist: number | null;
  up_next: number | null;
  strokes: string;
  wet: string;
  suspects: number[];
  answered: number[];
  records: ForgeryRecord[];
  turn_on_tv: ["" | "showing" | "waiting", number];
  votes: [number, number][];
  forger: number | null;
  caught: boolean;
  words: string[];
  named: string;
  word: string;
  earned: number[];
  gallery: Drawing[];
  hung: number[];
  card: string | null;
  asked: Prompt | null;
}

export interface Fork {
  name: string;
  asks: string;
  place: string;
  question: string;
  choices: string[];
  ways: Way[];
}

export interface FormLimits {
  real_name: number;
  class_name: number;
  roster_bytes: number;
  lesson_title: number;
  lesson_about: number;
  part_label: number;
  treatment_name: number;
  pairings: number;
  lesson_bytes: number;
  pack_title: number;
  question: number;
  choice: number;
  answers: number;
  pack_bytes: number;
  picture_bytes: number;
  list_bytes: number;
}

export type GameEvent =
  | Added
  | AlgorithmChosen
  | AlgorithmStopped
  | Asked
  | AskedAgain
  | BetPlaced
  | BoardOpened
  | BoutOpened
  | CardLaid
  | Claimed
  | Committed
  | Denied
  | Enclosed
  | EngineReplied
  | Exploded
  | ForgeryAnswered
  | ForgeryBeatBegan
  | HeistBeatBegan
  | HeistReplied
  | InFog
  | Left
  | Locked
  | ModeChanged
  | Opened
  | Painted
  | PhaseOpened
  | Pleaded
  | Previewed
  | Returned
  | Revealed
  | RoundOpened
  | RoundScored
  | Shown
  | Sketched
  | Slipped
  | Splashed
  | Spoke
  | TakenDown
  | TalkOpened
  | TeamsChanged
  | Thrown
  | TriviaAnswered
  | TurfBeatBegan
  | Vanished
  | VaultBeatBegan
  | WagerOpened
  | Wiped;

export interface GameInfo {
  name: string;
  title: string;
  card: string[];
  dials: OptionSpec[];
  picks: number[];
  pick_unit: string;
  bots: BotInfo[];
  defaults: { [key: string]: boolean | number | string };
  unit: string;
  quorum: number;
  typed: boolean;
  closing: string;
  party_keys: string[];
  cabinet: string;
  practice_bots: string[];
  offered: "alone" | "cabinet" | "lesson" | "party";
  how_to: Step[];
  finale: boolean;
  fewest: number;
  needs: string;
}

export interface GauntletView {
  type: "gauntlet_view";
  scores: number[];
  gone: number[];
  beat: "choosing" | "ended" | "meeting" | "naming" | "scored" | "unmasked";
  caption: string;
  day: string;
  masks: number;
  bonus: number;
  payoffs: Payoffs;
  suspects: Suspect[];
  bouts: Bout[];
  rating: Rating | null;
  asked: Prompt | null;
}

export interface GiveName {
  type: "give_name";
  text: string;
  ref?: number | null;
}

export interface Glimpse {
  table: number;
  leaders: Person[];
  scores: number[];
}

export interface Goodbye {
  type: "goodbye";
  ref?: number | null;
}

export interface GradeColumn {
  event: string;
  title: string;
  kind: string;
  at: number;
  out_of: number;
  counted: boolean;
  make_ups: string[];
}

export interface GradeRow {
  identity: string;
  student_id: string;
  name: string;
  enrolment: "gone" | "listed" | "unlisted";
  marks: ("absent" | number | null)[];
  absences: number;
  total: number;
  out_of: number;
  percent: number | null;
}

export interface Gradebook {
  key: string;
  name: string;
  columns: GradeColumn[];
  rows: GradeRow[];
}

export interface GradebookFile {
  name: string;
  data: string;
  layout: "blackboard" | "brightspace" | "canvas" | "csv" | "moodle" | "xlsx";
  left_out: string[];
}

export interface HeistBeatBegan {
  type: "heist_beat";
  beat: "betrayal" | "choose" | "peace" | "suspense" | "talk";
}

export interface HeistRecord {
  cards?: ("SHARE" | "STEAL" | "TRAP")[];
  hat?: "" | "LIAR" | "PARANOID";
  lies?: number;
  robbed?: number;
  caught?: number;
}

export interface HeistReplied {
  type: "heist_replied";
  seat: number;
}

export interface HeistView {
  type: "heist_view";
  scores: number[];
  gone: number[];
  round: number;
  pots: number[];
  beat: "betrayal" | "choose" | "peace" | "suspense" | "talk";
  headline: string;
  pairs: Pair[];
  spotlit: number | null;
  records: HeistRecord[];
  card: "SHARE" | "STEAL" | "TRAP" | null;
  traps: number;
  asked: Prompt | null;
  twist: string;
}

export interface HeldCell {
  seat: number;
  cell: number;
  dots: string;
  need?: number;
}

export interface Hello {
  type: "hello";
  version: number;
  name: string;
  avatar?: string;
  player?: string;
  secret?: string;
  password?: string;
  host_secret?: string;
  program?: boolean;
  scenes?: string[];
  lean?: boolean;
  device?: string;
  pictures?: boolean;
  sits_out?: boolean;
  invitation?: string;
  catalogue?: string;
  any_face?: boolean;
  language?: unknown;
  ref?: number | null;
}

export interface HouseRules {
  type: "house";
  host?: boolean;
  muted?: boolean;
  locked?: boolean;
  password?: boolean;
  bans?: number;
  silenced?: boolean;
  asks_name?: boolean;
  student?: string;
}

export interface Identify {
  type: "identify";
  player: string;
  student?: string;
  name?: string;
  ref?: number | null;
}

export interface InFog {
  type: "turf_in_fog";
  seat: number;
  done: boolean;
}

export interface Join {
  type: "join";
  table: number;
  ref?: number | null;
}

export interface Knock {
  type: "knock";
  version: number;
  invitation?: string;
  host_secret?: string;
  challenge?: string;
  language?: unknown;
  ref?: number | null;
}

export interface Layout {
  columns: ("" | "choice" | "correct" | "explanation" | "picture" | "points" | "question" | "time" | "tolerance" | "type" | "wrong")[];
  header_row: number;
  sample: [number, string[]][];
  rows: [number, string][];
}

export interface Leave {
  type: "leave";
  ref?: number | null;
}

export interface LeaveOut {
  type: "leave_out";
  question: number;
  out?: boolean;
  ref?: number | null;
}

export interface Left {
  type: "left";
  seat: number;
  reason: "done" | "left" | "timeout";
  lost: boolean;
}

export interface LessonInfo {
  name: string;
  title: string;
  about: string;
  parts: [string, string, string][];
  minutes: number;
}

export interface LessonStep {
  type: "lesson_step";
  event: string;
  step: "debrief" | "instructions" | "names" | "playing" | "podium" | "results";
  parts: string[];
  part: number;
  game: string;
  progress?: string;
  lines?: string[];
  check?: Prompt | null;
  passed?: boolean;
  strategy?: string;
  marked?: boolean;
  missed?: number;
  moment?: string;
  status?: string;
  next?: string;
  slide?: number | null;
}

export interface Lessons {
  type: "lessons";
  lessons: LessonInfo[];
  listed?: number;
  packs?: [string, number][];
  classes?: [string, string][];
  class_key?: string;
}

export interface ListChanges {
  key: string;
  name: string;
  added: string[];
  gone: string[];
  renamed: { [key: string]: string };
}

export interface ListRegulars {
  type: "list_regulars";
  ref?: number | null;
}

export interface ListSummary {
  deck: "prompts" | "words";
  name: string;
  entries: number;
  sample: string[];
  fault: string;
}

export interface Listing {
  table: number;
  game: string;
  names: string[];
  players: number;
  seats: number;
  ready: number;
  running: boolean;
  open: boolean;
  standard: boolean;
  event: boolean;
}

export interface LiveEvent {
  type: "live_event";
  event: string;
  title: string;
  unit: string;
  phase: "countdown" | "names" | "over" | "playing";
  games: string[];
  stage: number;
  seconds: number;
  paused: boolean;
  latecomers: boolean;
  standings: Standing[];
  share_rates: number[];
  playing?: number;
  featured?: number | null;
  banked?: boolean;
  matches?: number;
  entrants?: number;
  unnamed?: number;
  pause_reason?: string;
  real_names?: boolean;
  lesson?: boolean;
  show?: boolean;
  how_to?: boolean;
  steps?: Step[];
  twist?: string;
  minutes_left?: number;
  offer?: Offer | null;
  bounty?: string;
  partner?: [number, number] | null;
  votes?: number;
  votes_needed?: number;
  unrevealed?: number;
  prizes?: Prize[];
  awarding?: boolean;
  glimpses?: Glimpse[];
}

export interface LobbyState {
  type: "lobby";
  tables: Listing[];
  people: Person[];
  online: number;
}

export interface Lock {
  type: "lock";
  cell: number;
}

export interface LockDoor {
  type: "lock_door";
  locked?: boolean;
  ref?: number | null;
}

export interface Locked {
  type: "locked";
  seat: number;
  cell: number;
}

export interface Mark {
  label: string;
  value: number;
  upright: boolean;
}

export interface MatchInfo {
  match: number;
  game: string;
  roster: Person[];
  running: boolean;
}

export type Message =
  | Accepted
  | Catalogue
  | Closed
  | HouseRules
  | LessonStep
  | Lessons
  | LiveEvent
  | LobbyState
  | NightPicture
  | Notice
  | Picture
  | Pong
  | PublicLink
  | Race
  | RaceRun
  | Recognised
  | Refused
  | RegularList
  | Relocated
  | Remembered
  | Results
  | Said
  | ServerId
  | TableState
  | Unseated
  | Update
  | Welcome;

export interface ModeChanged {
  type: "mode_changed";
  seat: number;
  automatic: boolean;
}

export type Move =
  | Add
  | Answer
  | Automatic
  | Bet
  | Choose
  | Claim
  | Lock
  | Open
  | OwnAlgorithmFailed
  | Paint
  | PlayCard
  | Plead
  | Reply
  | Seen
  | Sketch
  | Splat
  | Throw
  | Unlock
  | UseAlgorithm
  | UseOwnAlgorithm;

export interface Mute {
  type: "mute";
  muted?: boolean;
  player?: string | null;
  ref?: number | null;
}

export interface Night {
  type: "night";
  event: string;
  facts: number;
  at: number;
  games: string[];
  places: Placed[];
}

export interface NightPicture {
  type: "night_picture";
  event: string;
  stamp: string;
  png: string;
  exhibits?: Exhibit[];
}

export interface Nod {
  type: "nod";
  player: string;
  regular: string;
  yes?: boolean;
  ref?: number | null;
}

export interface Notice {
  type: "notice";
  text: string;
  kept?: boolean;
}

export interface Nudge {
  type: "nudge";
  table: number;
  ref?: number | null;
}

export interface Offer {
  picker: Person;
  games: string[];
  shown?: boolean;
  picked?: string;
  by_lot?: boolean;
}

export interface OnShow {
  table: number;
  title: string;
  exhibits: Exhibit[];
}

export interface OnStage {
  question: Asked;
  reveal: Revealed | null;
  tally: Tally | null;
  leaders: [string, number][];
}

export interface Open {
  type: "open";
  number: number;
}

export interface Opened {
  type: "opened";
  number: number;
}

export interface OptionSpec {
  key: string;
  label: string;
  stops: ([boolean | number | string, string])[];
  unit: string;
  limits: [number, number] | null;
}

export interface Outcome {
  scores: number[];
  winners: number[];
  forfeits: number[];
  timeouts?: number[];
  teams?: number[];
  lost?: number[];
  places?: number[];
  rated_anyway?: number[];
  walkovers?: number[];
}

export interface Overview {
  house: HouseRules;
  attendees: Attendee[];
  listed: number;
  closed: boolean;
  classes: ClassSummary[];
  class_key: string;
  sharing: boolean;
  tables: Listing[];
  titles: { [key: string]: string };
  race: Race;
  ranking: ArchiveFinisher[];
  raced: boolean;
  unread: number;
  offers: { [key: string]: EventInfo };
  on_show: OnShow[];
  most: FormLimits;
}

export interface OwnAlgorithmFailed {
  type: "own_algorithm_failed";
}

export interface Paint {
  type: "paint";
  cell: number;
  points: [number, number][];
}

export interface Painted {
  type: "painted";
  cell: number;
  points: [number, number][];
}

export interface PaintingView {
  type: "painting_view";
  scores: number[];
  gone: number[];
  size: number;
  brush: string;
  open: boolean;
  owners: number[];
  locks: HeldCell[];
}

export interface Pair {
  sides: [Side, Side];
  story?: string;
  doubled?: boolean;
}

export interface Pardon {
  type: "pardon";
  ref?: number | null;
}

export interface Participant {
  player: string;
  nickname: string;
  student: string;
  moves: number;
  flags: string[];
}

export type Payoffs = [both_share: number, both_steal: number, thief: number, victim: number];

export interface Person {
  player: string;
  name: string;
  avatar: string;
  colour?: number;
  ready?: boolean;
  bot?: boolean;
  classic?: boolean;
  away?: boolean;
  host?: boolean;
  muted?: boolean;
  sits_out?: boolean;
  crown?: boolean;
}

export interface PhaseOpened {
  type: "phase_opened";
  phase: number;
  asks: boolean;
}

export interface Pick {
  type: "pick";
  game: string;
  ref?: number | null;
}

export interface Picture {
  type: "picture";
  id: string;
  data: string;
  start: number;
  size: number;
}

export interface Ping {
  type: "ping";
  ref?: number | null;
}

export interface Placed {
  person: Person;
  place: number;
  points: number;
  private?: boolean;
}

export interface PlainView {
  type: "plain";
  scores: number[];
  gone: number[];
  asked: Prompt | null;
  gallery: Drawing[];
  reveal: ["" | "showing" | "waiting", number];
  written: { [key: string]: string[] };
}

export interface Play {
  type: "play";
  move: { [key: string]: unknown };
  match?: number | null;
  ref?: number | null;
}

export interface PlayCard {
  type: "play_card";
  card: string;
}

export interface Plead {
  type: "plead";
  plea: number;
}

export interface Pleaded {
  type: "vault_pleaded";
  side: number;
  plea: number;
}

export type Point = [x: number, value: number, students: number, faint: boolean, hatched: number];

export interface Pong {
  type: "pong";
}

export interface Preview {
  summary: string;
  details: string[];
  title: string;
  questions: { [key: string]: unknown }[];
  places: string[];
  keys: string[];
  forks: Fork[];
  layout: Layout | null;
  sheets: string[];
  sheet: string;
  encoding: string;
}

export interface Previewed {
  type: "previewed";
}

export interface Prize {
  title: string;
  sprite: string;
  winners: Person[];
  feat: string;
}

export interface Prompt {
  id: number;
  kind: "choice" | "drawing" | "number" | "text";
  text: string;
  choices?: string[];
  low?: number | null;
  high?: number | null;
  decimals?: boolean;
  optional?: boolean;
  inks?: string;
  strokes?: number;
  points?: number;
  drawn?: string;
  barred?: number[];
  longest?: number;
  swaps?: string[];
  suggested?: number | string | null;
}

export interface PublicLink {
  type: "public_link";
  link?: string;
  invitation?: string;
  down?: boolean;
}

export interface PupilMarks {
  pupil: string;
  student_id: string;
  name: string;
  present: boolean;
  correct: number;
  out_of: number;
  percent: number | null;
  unanswered: number;
  cells: (number | string | null)[];
  needs_help: boolean;
  by_hand: number[];
}

export interface QuickPlay {
  type: "quick_play";
  game: string;
  ref?: number | null;
}

export interface QuizReport {
  numbers: number[];
  questions: Difficulty[];
  pupils: PupilMarks[];
}

export interface Race {
  type: "race";
  open?: boolean;
  entrants?: number;
  running?: boolean;
  number?: number;
  runners?: number;
  leaders?: RacePlace[];
  own?: RacePlace | null;
  chances?: number[];
  rules?: string[];
  winner?: string;
  entered?: string[];
}

export interface RacePlace {
  place: number;
  name: string;
  coins: number;
  shared: number;
}

export interface RaceRun {
  type: "race_run";
  number: number;
  run: string;
}

export interface Rating {
  possible: number;
  percent: number;
  stars: number;
}

export interface Ready {
  type: "ready";
  ready?: boolean;
  pick?: number | null;
  ref?: number | null;
}

export interface Recap {
  text: string;
  answer: string;
  first: number | null;
}

export interface Recognised {
  type: "recognised";
  name: string;
  avatar: string;
}

export interface Refused {
  type: "refused";
  code: string;
  reason: string;
  ref?: number | null;
}

export interface Regular {
  person: Person;
  nights: number;
  last: number;
}

export interface RegularList {
  type: "regulars";
  regulars: Regular[];
}

export interface Relocated {
  type: "relocated";
  addresses: string[];
}

export interface Remembered {
  type: "remembered";
  champions?: Person[];
  picture?: string;
  may_pick?: boolean;
  asked?: string;
  returning?: Returning[];
}

export interface RemoveBot {
  type: "remove_bot";
  player: string;
  ref?: number | null;
}

export interface Rename {
  type: "rename";
  name: string;
  avatar?: string;
  ref?: number | null;
}

export interface RenamePlayer {
  type: "rename_player";
  player: string;
  name: string;
  ref?: number | null;
}

export interface Reply {
  type: "reply";
  prompt: number;
  value: unknown;
}

export type Request =
  | AcceptAnswer
  | AddBot
  | AllowPage
  | AnswerCheck
  | AskAgain
  | AskToBe
  | BeginClass
  | BeginEvent
  | BeginLesson
  | BeginParty
  | BeginQuiz
  | ChangeInvitation
  | Chat
  | ClaimHost
  | Configure
  | Create
  | Eject
  | Emote
  | EnterRace
  | FetchPicture
  | GiveName
  | Goodbye
  | Hello
  | Identify
  | Join
  | Knock
  | Leave
  | LeaveOut
  | ListRegulars
  | LockDoor
  | Mute
  | Nod
  | Nudge
  | Pardon
  | Pick
  | Ping
  | Play
  | QuickPlay
  | Ready
  | RemoveBot
  | Rename
  | RenamePlayer
  | Retry
  | SetKey
  | SetLanguage
  | SetMark
  | SetPassword
  | ShareDevices
  | SitOut
  | Start
  | Steer
  | SteerRace
  | UseClass
  | Vote
  | Watch
  | Wipe
  | WipeFromNight;

export interface Results {
  type: "results";
  event: string;
  title: string;
  charts?: Chart[];
  cards?: Card[];
  population?: { [key: string]: number };
  payoffs?: number[];
}

export interface Retry {
  type: "retry";
  ref?: number | null;
}

export interface Returned {
  type: "returned";
  seat: number;
}

export interface Returning {
  guest: Person;
  regular: Regular;
}

export interface Revealed {
  type: "revealed";
  number: number;
  correct: number[];
  answers: (number | null)[];
  earned: number[];
  first: number | null;
  right: boolean[];
  rights: number;
  solution: string;
  explanation: string;
  guesses: string[];
  stakes: number[];
  bonus: number;
}

export interface RoundOpened {
  type: "round_opened";
  round: number;
}

export interface RoundScored {
  type: "round_scored";
  round: number;
  choices: ["SHARE" | "STEAL", "SHARE" | "STEAL"];
  late: [boolean, boolean];
  earned: [number, number];
  totals: [number, number];
}

export interface RpsView {
  type: "rps_view";
  scores: number[];
  gone: number[];
  bout: number;
  duellists: [number, number];
  duel_score: [number, number];
  queue: number[];
  thrown: number[];
  shown: Shown | null;
  streaks: number[];
  best_streaks: number[];
  best_of: number;
  wins: number;
  hand: "paper" | "rock" | "scissors" | null;
}

export interface Said {
  type: "said";
  player: string;
  name: string;
  text?: string;
  emote?: string;
  table?: number | null;
}

export interface SceneView {
  type: "scene";
  scores: number[];
  gone: number[];
  scene: { [key: string]: unknown };
  asked: Prompt | null;
  note: string;
  answer: number | string | null;
  awaited: number[];
  answered: number[];
  reveal: ["" | "showing" | "waiting", number];
  counts: [Award, number[]][];
  bests: string[];
  written: { [key: string]: string[] };
}

export interface Season {
  number: number;
  nights: Night[];
  table: SeasonRow[];
}

export interface SeasonRow {
  place: number;
  person: Person;
  points: number;
  nights: number;
  wins: number;
}

export interface Seasons {
  seasons: Season[];
  rule: string;
  folder: string;
}

export interface SecondAsking {
  possible: number[];
  to_come: number[];
}

export interface Seen {
  type: "seen";
  question: number;
}

export interface Series {
  name: string;
  points: Point[];
  style: number;
}

export interface ServerId {
  type: "door";
  identity: string;
}

export interface SetKey {
  type: "set_key";
  question: number;
  correct: number[];
  ref?: number | null;
}

export interface SetLanguage {
  type: "set_language";
  language: unknown;
  ref?: number | null;
}

export interface SetMark {
  type: "set_mark";
  pupil: string;
  mark: number | null;
  question?: number;
  ref?: number | null;
}

export interface SetPassword {
  type: "set_password";
  password: string;
  ref?: number | null;
}

export type Shape = [tag: string, attributes: { [key: string]: string }, words: string, inside: Shape[]];

export interface ShareDevices {
  type: "share_devices";
  allowed?: boolean;
  ref?: number | null;
}

export interface Shown {
  type: "shown";
  bout: number;
  seats: [number, number];
  hands: ["paper" | "rock" | "scissors", "paper" | "rock" | "scissors"];
  winner: number | null;
  duel_over: boolean;
}

export interface Side {
  seat: number;
  claim?: "SHARE" | "STEAL" | "TRAP" | null;
  laid?: boolean;
  card?: "SHARE" | "STEAL" | "TRAP" | null;
  won?: number;
  mood?: string;
  honoured?: boolean;
  masked?: boolean;
}

export interface SitOut {
  type: "sit_out";
  out?: boolean;
  ref?: number | null;
}

export interface Sketch {
  type: "sketch";
  prompt: number;
  keep: number;
  more: string;
}

export interface Sketched {
  type: "forgery_sketched";
  sheet: number;
  keep: number;
  more: string;
}

export interface Slipped {
  type: "slipped";
  seat: number;
}

export interface Splashed {
  type: "turf_splashed";
  seat: number;
  cells: number[];
}

export interface Splat {
  type: "splat";
  cell: number;
}

export interface Spoke {
  type: "spoke";
  seat: number;
}

export interface Standing {
  person: Person;
  place: number;
  points: number;
  gained: number;
  playing?: boolean;
  unnamed?: boolean;
}

export interface Start {
  type: "start";
  ref?: number | null;
}

export interface StealShareView {
  type: "steal_share_view";
  scores: number[];
  gone: number[];
  round: number;
  rounds: number;
  open: boolean;
  payoffs: Payoffs;
  past: [string, string];
  committed: [boolean, boolean];
  automatic: [boolean, boolean];
  choice: "SHARE" | "STEAL" | null;
  algorithm: string | null;
  may_automate: boolean;
  skipped: number;
  endless: boolean;
  neutral: boolean;
  to_speak: boolean;
  in_step: boolean;
}

export interface Steer {
  type: "steer";
  action: "admit" | "back" | "bar" | "finish" | "hurry" | "next" | "pause" | "resume" | "skip";
  at?: string;
  ref?: number | null;
}

export interface SteerRace {
  type: "steer_race";
  action: "close" | "open" | "run";
  ref?: number | null;
}

export interface Step {
  caption: string;
  before: string[];
  after?: string[];
}

export interface Student {
  name: string;
  student_id?: string;
  email?: string;
  key?: string;
  cells?: [string, string][];
}

export interface Suspect {
  name: string;
  title: string;
  about: string;
}

export interface TableState {
  type: "table";
  table: number;
  game: string;
  options: { [key: string]: boolean | number | string };
  seats: number;
  quorum: number;
  owner: string;
  members: Person[];
  watchers: number;
  match: MatchInfo | null;
  event?: boolean;
  status?: string;
  can_start?: boolean;
  pick?: number | null;
  open?: boolean;
  unlisted?: number;
}

export interface TakenDown {
  type: "taken_down";
}

export interface TalkOpened {
  type: "talk_opened";
  round: number;
}

export interface Tally {
  players: number;
  answered?: number;
  expected?: number;
  votes?: number[];
  places?: number[];
}

export type Tank = [full_at: number, refill: number];

export interface TeamsChanged {
  type: "turf_teams_changed";
}

export interface Term {
  book: Gradebook;
  system: "blackboard" | "brightspace" | "canvas" | "moodle" | null;
}

export interface ThreeView {
  type: "three_view";
  scores: number[];
  gone: number[];
  opening: number | null;
  chain: Added[];
  automatic: [boolean, boolean];
  blitz: boolean;
}

export interface Throw {
  type: "throw";
  bout: number;
  hand: "paper" | "rock" | "scissors";
}

export interface Thrown {
  type: "thrown";
  seat: number;
}

export interface TriviaAnswered {
  type: "answered";
  seat: number;
}

export interface TriviaView {
  type: "trivia_view";
  scores: number[];
  gone: number[];
  question: Asked;
  questions: number;
  answered: number[];
  reveal: Revealed | null;
  recap: Recap[];
  choice: number | null;
  reading: boolean;
  streaks: number[];
  typed: string;
  conduct: Conduct | null;
  wager: TriviaWager | null;
  vanished: number[];
  votes: number[];
}

export interface TriviaWager {
  subject?: string;
  open?: boolean;
  offered?: number[];
  stake?: number | null;
}

export interface TurfBeatBegan {
  type: "turf_beat";
  beat: "countdown" | "counting" | "hidden" | "painting";
}

export interface TurfView {
  type: "turf_view";
  scores: number[];
  gone: number[];
  size: number;
  brush: string;
  open: boolean;
  owners: number[];
  locks: HeldCell[];
  beat: "countdown" | "counting" | "hidden" | "painting";
  teams: number[];
  totals: [number, number];
  boosted: number | null;
  clock: number;
  shields: number[];
  denials: number[];
  enclosed: number[];
  tank: Tank | null;
  rounds: number;
  earlier: [number, number][];
  map: string;
  splashing: number | null;
  bombs: number[];
  fog: number[];
}

export interface Unlock {
  type: "unlock";
  cell: number;
}

export interface Unseated {
  type: "unseated";
  reason?: string;
}

export interface Update {
  type: "update";
  match: number;
  events?: (Added | AlgorithmChosen | AlgorithmStopped | Asked | AskedAgain | BetPlaced | BoardOpened | BoutOpened | CardLaid | Claimed | Committed | Denied | Enclosed | EngineReplied | Exploded | ForgeryAnswered | ForgeryBeatBegan | HeistBeatBegan | HeistReplied | InFog | Left | Locked | ModeChanged | Opened | Painted | PhaseOpened | Pleaded | Previewed | Returned | Revealed | RoundOpened | RoundScored | Shown | Sketched | Slipped | Splashed | Spoke | TakenDown | TalkOpened | TeamsChanged | Thrown | TriviaAnswered | TurfBeatBegan | Vanished | VaultBeatBegan | WagerOpened | Wiped)[];
  view?: DenyConquerView | ExperimentView | ForgeryView | GauntletView | HeistView | PaintingView | PlainView | RpsView | SceneView | StealShareView | ThreeView | TriviaView | TurfView | VaultView | null;
  seat?: number | null;
  timer?: [number, number] | null;
  outcome?: Outcome | null;
  paused?: boolean;
  prompt?: Prompt | null;
  board?: Board | null;
  verdict?: Verdict | null;
  roster?: Person[];
  tally?: Tally | null;
  exhibits?: Exhibit[];
}

export interface UseAlgorithm {
  type: "use_algorithm";
  strategy: string;
}

export interface UseClass {
  type: "use_class";
  key?: string;
  ref?: number | null;
}

export interface UseOwnAlgorithm {
  type: "use_own_algorithm";
}

export interface Vanished {
  type: "vanished";
  choice: number;
}

export interface VaultBeatBegan {
  type: "vault_beat";
  beat: "first" | "opening" | "paid" | "pleading" | "sealed" | "second";
}

export interface VaultView {
  type: "vault_view";
  scores: number[];
  gone: number[];
  beat: "first" | "opening" | "paid" | "pleading" | "sealed" | "second";
  headline: string;
  detail: string;
  pot: number;
  cards: ("SHARE" | "STEAL" | "TRAP")[];
  pleas: string[];
  endings: string[];
  finalists: [Finalist, Finalist];
  points: number[];
  wagers: (VaultWager | null)[];
  backers: number[];
  ending: number | null;
  card: "SHARE" | "STEAL" | "TRAP" | null;
  asked: Prompt | null;
  most_stake: number;
}

export type VaultWager = [ending: number, stake: number, final: boolean];

export interface Verdict {
  headline: string;
  text: string;
  cheer: boolean;
  finishers: EngineFinisher[];
  banked?: boolean;
}

export type View =
  | DenyConquerView
  | ExperimentView
  | ForgeryView
  | GauntletView
  | HeistView
  | PaintingView
  | PlainView
  | RpsView
  | SceneView
  | StealShareView
  | ThreeView
  | TriviaView
  | TurfView
  | VaultView;

export interface Vote {
  type: "vote";
  to: "play_again" | "skip";
  ref?: number | null;
}

export interface WagerOpened {
  type: "wager_opened";
}

export interface Watch {
  type: "watch";
  table: number;
  ref?: number | null;
}

export interface Way {
  value: string;
  words: string;
  answer: string;
}

export interface Welcome {
  type: "welcome";
  version: number;
  player: string;
  secret: string;
  name: string;
  server: string;
  pace: number;
  addresses: string[];
  tls?: boolean;
  offline?: boolean;
  avatar?: string;
}

export interface WhoIsWho {
  players: Participant[];
  students: { [key: string]: Student };
}

export interface Wipe {
  type: "wipe";
  table: number;
  key: string;
  ref?: number | null;
}

export interface WipeFromNight {
  type: "wipe_from_night";
  event: string;
  key: string;
  ref?: number | null;
}

export interface Wiped {
  type: "wiped";
  seat: number;
  cell: number;
}
