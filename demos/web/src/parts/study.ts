// What a figure or the bench shows, as a plain value that an address can hold.
import { FOLDER, type Label, type Overlays, type Pair, type Pose, type Words } from "../engine/protocol";
import { clamp, rounded } from "./values";

export interface Study {
  readonly words: Words;
  readonly models: readonly Label[];
  readonly pose: Pose;
  readonly overlays: Overlays;
  /** Of a wipe, from 0 at the left to 1 at the right. */
  readonly divider: number;
}

export const AT_REST: Pose = { orbit: [0, 0], zoom: 0, lights: [], seconds: 0 };
export const FARTHEST_ZOOM = 16;

export function studyOf(words: Words, models: readonly Label[]): Study {
  return { words, models, pose: AT_REST, overlays: {}, divider: 0.5 };
}

export function optionsIn(words: Words): [option: string, value: string][] {
  return words.flatMap((word, index) => (index % 2 === 1 ? [[word, words[index + 1]] as [string, string]] : []));
}

export function valueOf(words: Words, option: string): string | undefined {
  return new Map(optionsIn(words)).get(option);
}

/** Without a value, the option is taken out. */
export function withOption(words: Words, option: string, value?: string | number): Words {
  const others = optionsIn(words).filter(([name]) => name !== option);
  return [words[0], ...others.flat(), ...(value === undefined ? [] : [option, String(value)])];
}

export function isReadersFile(word: string): boolean {
  return word.startsWith(FOLDER);
}

/** The engine's words, with the reader's files under the names that the reader knows. */
export function plainly(text: string): string {
  return text.replaceAll(FOLDER, "");
}

/** `places` are where the lights were last seen. They stay there, but for the one that moves. */
export function withLight(pose: Pose, places: readonly Pair[], index: number, place: Pair): Pose {
  const lights = places.map((own, at) => (at === index ? place : own));
  return { ...pose, seconds: 0, lights: lights.map(([x, y]) => [rounded(x), rounded(y)]) };
}

/** A way of 1 is a quarter of a turn, so up or down it reaches the pole. */
export function withOrbit(pose: Pose, [x, y]: Pair): Pose {
  return { ...pose, orbit: [rounded((pose.orbit[0] + x) % 4), rounded(clamp(pose.orbit[1] + y, -1, 1))] };
}

export function withZoom(pose: Pose, zoom: number): Pose {
  return { ...pose, zoom: rounded(clamp(zoom, -FARTHEST_ZOOM, FARTHEST_ZOOM)) };
}

export function modelIn(label: Label): string {
  return label.split(":")[0];
}

export function withRecipe(label: Label, recipe: string): Label {
  return [modelIn(label), recipe, ...label.split(":").filter((piece) => piece.includes("="))].join(":");
}

export function withSwitch(label: Label, name: string, value: string): Label {
  return [...label.split(":").filter((piece) => !piece.startsWith(`${name}=`)), `${name}=${value}`].join(":");
}
