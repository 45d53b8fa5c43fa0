// What the page asks of demos/web/engine, and what it is told.

export type Pair = readonly [number, number];
/** A scene or a trace, and then options with their values, as on the command line. */
export type Words = readonly string[];
/** MODEL[:RECIPE][:SWITCH=VALUE]... */
export type Label = string;
export type Evidence = "silicon" | "documented" | "emulator" | "assumed";

/** A place counts from the picture's centre, with x right and y up, in halves of its height. */
export interface Pose {
  readonly orbit: Pair;
  readonly zoom: number;
  readonly lights: readonly Pair[];
  readonly seconds: number;
}

export interface Overlays {
  readonly edges?: boolean;
  readonly seams?: boolean;
  readonly mips?: boolean;
  readonly pass?: number;
}

export interface View {
  readonly words: Words;
  readonly model: Label;
  readonly pose?: Pose;
  readonly overlays?: Overlays;
  readonly size?: Pair;
  readonly frame?: number;
}

export interface Switch {
  name: string;
  values: string[];
  default: string;
  summary: string;
  evidence: Evidence;
  owner: "chip" | "driver";
}

export interface Model {
  name: string;
  /** What a reader would call it. */
  title: string;
  /** Empty for a floating-point reference. */
  chip: string;
  summary: string;
  exact_against: string;
  recipes: { name: string; summary: string }[];
  switches: Switch[];
}

export interface Catalogue {
  models: Model[];
  scenes: string[];
  mapRoles: { option: string; title: string }[];
  threshold: number;
  hottestStep: number;
}

export interface Subject {
  name: string;
  isTrace: boolean;
  triangles: number;
  /** What was asked of its shapes, or 0 if they cannot be cut anew. */
  faces: number;
  strength: number;
  frame: number;
  frames: number;
  lights: Pair[];
  notes: string[];
}

export interface Pixels {
  width: number;
  height: number;
  bytes: ArrayBuffer;
}

export interface Drawn extends Pixels {
  label: Label;
  /** For a reader, with any caveat. */
  caption: string;
  caveat: string;
  recipe: string;
  switches: Record<string, string>;
  passes: number;
  notes: string[];
  /** Why the model drew nothing, if so. */
  failure: string;
  command: string;
  subject: Subject;
}

export interface Opened {
  words: Words;
  isTrace: boolean;
  /** Whether no file of an earlier drop has anything to do with it. */
  standsAlone: boolean;
  /** Empty unless the file names one. */
  model: string;
  screenshot: string;
  notes: string[];
}

export interface History {
  parts: {
    heading: string;
    steps: { stage: string; evidence: Evidence; name: string; values: string; remark: string }[];
  }[];
  colour: number[];
  caveat: string;
}

/** As `diagnose --json` prints it. */
export interface Diagnosis {
  switches: Record<string, string>;
  faults: string[];
  equally_good: Record<string, string>[];
  differing_at_first: number;
  differing_pixels: number;
  edge_pixels: number;
  like: string | null;
  max_error: number;
  inspect: Pair | null;
}

export type FileKind = "picture" | "trace" | "scene" | "report";

/** Each job's request, and its answer. */
interface Jobs {
  catalogue: [object, Catalogue];
  article: [{ words: Words }, { html: string }];
  forget: [object, object];
  open: [{ words: Words; files: string[] }, Opened];
  draw: [View, Drawn];
  measure: [View, { step: number | null }];
  history: [View & { pixel: Pair }, History];
  screenshot: [{ screenshot: string }, Pixels];
  difference: [
    View & ({ against: Label } | { screenshot: string }),
    Pixels & { differing: number; largest: number },
  ];
  diagnose: [View & { screenshot: string }, Diagnosis];
  save: [View & { kind: FileKind; folder: string }, { bytes: ArrayBuffer }];
}

export type Job = keyof Jobs;
export type Question<J extends Job> = Jobs[J][0];
export type Answer<J extends Job> = Jobs[J][1];

/** Where the engine finds the reader's files. It is a folder in each worker's memory. */
export const FOLDER = "/files/";
/** The reader's files, by their paths. One that changes is replaced. */
export type ReaderFiles = ReadonlyMap<string, Blob>;

/** A worker is sent the compiled module, and then any number of these. It replies in order. */
export interface Order {
  job: Job;
  question: object;
  /** In place of the files that the worker has. */
  readerFiles?: ReaderFiles;
}

export type Reply = { answer: object } | { error: string; isFatal: boolean };
