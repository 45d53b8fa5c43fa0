// The address holds the study that was last changed, as #PLACE?NAME=VALUE&... A browser sends that
// part to no server, and the reader's files are never named in it.
import type { Pair } from "../engine/protocol";
import { isReadersFile, optionsIn, type Study, withOption, withZoom } from "./study";
import { clamp } from "./values";

export type Entries = Record<string, string>;

const OVERLAYS = ["edges", "seams", "mips"] as const;

export function numbersIn(text = ""): number[] {
  const numbers = text.split(",").map(parseFloat);
  return numbers.every((number) => Math.abs(number) < 1e6) ? numbers : [];
}

export function pairsIn(text?: string): Pair[] {
  const numbers = numbersIn(text);
  return numbers.flatMap((y, index) => (index % 2 === 1 ? [[numbers[index - 1], y] as const] : []));
}

/** An option of the scene goes under its own name, such as "faces". What is at rest is left out. */
export function entriesOf({ words, models, pose, overlays, divider }: Study): Entries {
  const options = optionsIn(words).filter(([, value]) => !isReadersFile(value));
  return {
    scene: words[0],
    ...Object.fromEntries(options.map(([option, value]) => [option.slice(2), value])),
    models: models.join(),
    lights: pose.lights.join(),
    orbit: pose.orbit.some(Boolean) ? pose.orbit.join() : "",
    zoom: String(pose.zoom || ""),
    seconds: String(pose.seconds || ""),
    show: OVERLAYS.filter((name) => overlays[name]).join(),
    pass: String(overlays.pass ?? ""),
    divider: divider === 0.5 ? "" : String(divider),
  };
}

/** What the entries do not say, or say wrongly, is as in `usual`. Wrong names are the engine's to find. */
export function studyIn(entries: Entries, usual: Study): Study {
  const { scene, models, lights, orbit, zoom, seconds, show, pass, divider, ...options } = entries;
  const labels = models?.split(",") ?? [];
  const pose = { ...usual.pose, orbit: pairsIn(orbit)[0] ?? [0, 0], lights: pairsIn(lights), seconds: numbersIn(seconds)[0] ?? 0 };
  return {
    words: Object.entries(options).reduce(
      (words, [name, value]) => withOption(words, `--${name}`, value),
      scene ? [scene] : usual.words,
    ),
    models: usual.models.map((label, index) => labels[index] || label),
    pose: withZoom(pose, numbersIn(zoom)[0] ?? 0),
    overlays: {
      ...Object.fromEntries(OVERLAYS.map((name) => [name, show?.split(",").includes(name)])),
      pass: numbersIn(pass).map(Math.abs).map(Math.floor)[0],
    },
    divider: clamp(numbersIn(divider)[0] ?? usual.divider, 0, 1),
  };
}

export function linkTo(place: string, entries: Entries): string {
  const query = new URLSearchParams(Object.entries(entries).filter(([, value]) => value !== ""));
  // These need no escape in a fragment, and the address reads better without.
  const text = String(query).replaceAll("%2C", ",").replaceAll("%3A", ":").replaceAll("%3D", "=");
  return `#${place}${text && "?"}${text}`;
}

let writing = 0;

/** After a pause, since browsers limit how often an address may change. */
export function remember(link: string): void {
  clearTimeout(writing);
  writing = window.setTimeout(() => history.replaceState(null, "", link), 250);
}

/** Calls `visit` if the address names the element's id, now and whenever it comes to. */
export function whenVisited(element: Element, visit: (entries?: Entries) => void): void {
  const look = () => {
    const [place, query] = location.hash.slice(1).split("?");
    if (place !== element.id) return;
    clearTimeout(writing);
    visit(query ? Object.fromEntries(new URLSearchParams(query)) : undefined);
    element.scrollIntoView();
  };
  addEventListener("hashchange", look);
  look();
}
