// Everything that the reader has chosen on the bench, and what was last drawn of it.
import type { Catalogue, Diagnosis, Drawn, Label, Opened, Pair, Pixels, ReaderFiles, View } from "../engine/protocol";
import { type Entries, entriesOf, pairsIn, studyIn } from "../parts/address";
import { AT_REST, isReadersFile, modelIn, optionsIn, type Study, studyOf } from "../parts/study";

export const LAYOUTS = { wipe: "Wipe", single: "One model", grid: "All chips", difference: "Difference" };
export type Layout = keyof typeof LAYOUTS;

const GRID_SIZE: Pair = [320, 240];
/** These options outlast a change of scene. */
const LASTING = ["--size", "--green", "--red"];

export interface State extends Study {
  readonly layout: Layout;
  /** The grid's models. The other layouts show the study's pair, or the first of it. */
  readonly chips: readonly Label[];
  /** Among those that are shown, the one whose history is told. */
  readonly chosen: number;
  readonly pixel?: Pair;
  readonly readerFiles: ReaderFiles;
  readonly isTrace: boolean;
  readonly frame?: number;
  /** It takes the place of the second model. */
  readonly screenshot?: { readonly path: string; readonly diagnosis: Diagnosis };
}

export interface Showing {
  readonly state: State;
  /** One for each of the state's views. */
  readonly drawn: Drawn[];
  /** Those, and then any screenshot. */
  readonly pictures: Pixels[];
  readonly difference?: Pixels & { differing: number; largest: number };
}

export function usualState({ models }: Catalogue): State {
  return {
    ...studyOf(["sphere"], ["pvr2-flat", "pvr2-gouraud"]),
    layout: "wipe",
    chips: models.filter(({ chip }) => chip).map(({ name }) => name),
    chosen: 0,
    pixel: undefined,
    readerFiles: new Map(),
    isTrace: false,
    frame: undefined,
    screenshot: undefined,
  };
}

export function labelsOf({ layout, chips, models, screenshot }: State): readonly Label[] {
  return layout === "grid" ? chips : models.slice(0, layout === "single" || screenshot ? 1 : 2);
}

export function viewsOf(state: State): View[] {
  const { words, pose, overlays, frame, layout } = state;
  const size = layout === "grid" ? GRID_SIZE : undefined;
  return labelsOf(state).map((model) => ({ words, model, pose, overlays, frame, size }));
}

export function withLabel(state: State, index: number, label: Label): Partial<State> {
  const list = state.layout === "grid" ? "chips" : "models";
  return { [list]: state[list].map((own, at) => (at === index ? label : own)) };
}

/** The reader's maps stay on, to be tried on each shape. */
export function withBuiltInScene(state: State, name: string, usual: State): Partial<State> {
  if (state.isTrace) return { ...usual, words: [name] };
  const kept = optionsIn(state.words).filter(([option, value]) => LASTING.includes(option) || isReadersFile(value));
  return { words: [name, ...kept.flat()], pose: AT_REST, pixel: undefined };
}

export function withOpened(state: State, opened: Opened, readerFiles: ReaderFiles, usual: State): Partial<State> {
  const { words, isTrace, model } = opened;
  if (words[0] === state.words[0]) return { words, readerFiles, screenshot: undefined };
  const { models, layout } = state.isTrace ? usual : state;
  return {
    ...usual,
    words,
    readerFiles,
    isTrace,
    models: isTrace ? [model, model] : [model || models[0], models[1]],
    layout: model ? "single" : layout,
  };
}

/** A link cannot carry the reader's files, so it says nothing of a mesh or a trace. */
export function entriesOfBench(state: State): Entries {
  if (isReadersFile(state.words[0])) return {};
  const { layout, chips, chosen, pixel } = state;
  return {
    ...entriesOf(state),
    layout: layout === "wipe" ? "" : layout,
    chips: chips.some((label) => label !== modelIn(label)) ? chips.join() : "",
    chosen: String(chosen || ""),
    pixel: pixel?.join() ?? "",
  };
}

export function stateIn(entries: Entries, usual: State): State {
  const { layout = "", chips, chosen, pixel, ...others } = entries;
  const labels = chips?.split(",") ?? [];
  return {
    ...usual,
    ...studyIn(others, usual),
    layout: Object.hasOwn(LAYOUTS, layout) ? (layout as Layout) : usual.layout,
    chips: usual.chips.map((name) => labels.find((label) => modelIn(label) === name) ?? name),
    chosen: Math.abs(parseInt(chosen)) || 0,
    pixel: pairsIn(pixel).map(([x, y]): Pair => [Math.floor(x), Math.floor(y)])[0],
  };
}
