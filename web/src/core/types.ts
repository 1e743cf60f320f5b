// The JSON that crosses to and from `web/wasm`.

export type Square = number;
export type Way = "up" | "down" | "left" | "right";
/** Left, top, width and height, where a square is 100 wide. */
export type Frame = [number, number, number, number];

export interface Scene {
  frame: Frame;
  layers: string[];
  places: (Frame | null)[];
}

export interface Order {
  variants: string[];
  level: number | null;
  symmetry?: string | null;
  technique?: string | null;
}

export type ActionName =
  | "select-all"
  | "deselect"
  | "next-empty"
  | "previous-empty"
  | "apply"
  | "delete"
  | "mark"
  | "clear"
  | "undo"
  | "redo"
  | "bookmark"
  | "revert"
  | "restart"
  | "hint"
  | "why"
  | "apply-hint"
  | "next-step"
  | "check"
  | "rewind"
  | "inspect"
  | "edit"
  | "erase-all"
  | "pause"
  | "mute"
  | "cancel"
  | "defaults"
  | "tutorial";

export type Command =
  | { do: ActionName }
  | { move: Way }
  | { extend: Way }
  | { cursor: Square }
  | { include: Square }
  | { toggle: Square }
  | { click: Square }
  | { border: [Square, Square] }
  | { press: number }
  | { type: string }
  | { hold: number }
  | { colour: number }
  | { "colour-mark": [symbol: number, colour: number | null] }
  | { lines: [Square, Square][] }
  | { sides: [Square, Way][] }
  | { snapshot: string }
  | { restore: string }
  | { paste: string }
  | { set: [key: string, choice: string] }
  | { preset: number }
  | { elapse: number }
  | { new: Order & { daily: boolean; seed: number } };

export interface Message {
  said: string;
  tone: "Plain" | "Good" | "Warning" | "Refusal";
}

export type GameEvent = Message | { sound: string } | { started: true } | { changed: true } | { won: true };

export type ToolKind = "digit" | "centre" | "corner" | "layer";

export interface GameView {
  title: string;
  author: string | null;
  description: string | null;
  level: string | null;
  status: string;
  clock: string | null;
  score: number | null;
  isBlank: boolean;
  isTouched: boolean;
  isPaused: boolean;
  isSolved: boolean;
  isEditing: boolean;
  isClockRunning: boolean;
  busy: string | null;
  cursor: Square;
  selection: Square[];
  labels: string[];
  described: string[];
  totals: string[];
  problems: string[];
  typed: string;
  tools: { kind: ToolKind; name: string }[];
  tool: number | null;
  keys: { symbol: number; name: string; isSelected: boolean; isComplete: boolean; isStarved: boolean }[];
  isCycling: boolean;
  isDrawingBorders: boolean;
  hint: { lines: string[]; hasMore: boolean; canApply: boolean } | null;
  lesson: { text: string; tool: ToolKind | null } | null;
  snapshots: string[];
  again: Order;
}

export interface Option {
  key: string;
  page: string;
  label: string;
  about: string;
  choices: string[];
  choice: string;
}

export interface Variant {
  name: string;
  title: string;
  about: string;
}

export interface Catalogue {
  variants: Variant[];
  levels: string[];
  techniques: { id: string; title: string; level: number; idea: string }[];
  presets: { name: string; about: string }[];
  colours: string[];
}

export interface Tally {
  variant: string;
  level: number | null;
  solved: number;
  best: string;
  average: string;
  streak: number;
  longestStreak: number;
}

export interface Opened {
  save: string;
  toml: string;
  warnings: string[];
}

export interface Field {
  name: string;
  meaning: string;
  is_required: boolean;
  is_numeric: boolean;
  choices: string[];
  example: string;
}

export type Gesture = "line" | "area" | "pair" | "corner" | "outside" | "diagonal" | "switch";

export interface ClueTool {
  key: string;
  title: string;
  summary: string;
  gesture: Gesture;
  strokes: string[];
  head: string | null;
  fields: Field[];
}

export type Edit =
  | { give: [Square[], number | null] }
  | { givens: string }
  | { draw: [key: string, strokes: Square[][], settings: [string, string][]] }
  | { set: [clue: number, name: string, text: string] }
  | { remove: number }
  | { region: Square[] }
  | { fog: Square[] }
  | { resize: [number, number] }
  | { about: [key: string, text: string] };

export interface Clue {
  key: string;
  title: string;
  sentence: string;
  squares: Square[];
  settings: Record<string, string>;
}

export interface Fault {
  message: string;
  help: string | null;
  line: number | null;
  from: number;
  to: number;
}

export interface DraftView {
  fault: Fault | null;
  name: string | null;
  author: string | null;
  description: string | null;
  size: [number, number];
  symbols: string[];
  givens: (number | null)[];
  labels: string[];
  clues: Clue[];
  isUnchecked: boolean;
}

export interface Completions {
  typed: string;
  choices: { label: string; about: string; insert: string }[];
}

export interface Verdict {
  count: "none" | "one" | "many";
  solution: number[] | null;
}

export interface Blame {
  parts: { title: string; squares: Square[]; clue?: number | null }[];
  isCutShort: boolean;
  claimFault: string | null;
}

export interface Rating {
  level: number;
  name: string;
  hardest: string;
}

export interface Path {
  title: string | null;
  rules: string[];
  steps: { title: string; text: string; level: number }[];
  ending: "solved" | "many" | "none" | "stalled";
  /** The whole path as the core has it, for a `Board`. */
  whole: string;
}
