// Labelled sliders, lists and boxes. Each tells of the reader's changes, and is shown the state.
import type { Catalogue, Overlays, Subject } from "../engine/protocol";
import { make, write } from "./dom";
import type { StudyOwner } from "./picture_frame";
import { type Study, valueOf, withOption } from "./study";

export type Choices = readonly (readonly [value: string, text: string])[];

export class Slider {
  readonly input: HTMLInputElement;
  readonly element: HTMLElement;
  private readonly reading = make("span", { className: "reading", ariaHidden: "true" });

  constructor(title: string, [min, max, step]: number[], change: (value: number) => void) {
    this.input = make("input", { type: "range", min: `${min}`, max: `${max}`, step: `${step}`, ariaLabel: title });
    this.input.oninput = () => change(this.input.valueAsNumber);
    this.element = make("label", { className: "field" }, make("span", {}, title), this.input, this.reading);
  }

  show(value: number, text: string): void {
    this.input.valueAsNumber = value;
    write(this.reading, (this.input.ariaValueText = text));
  }
}

export class List {
  readonly select: HTMLSelectElement;
  readonly element: HTMLElement;
  private offered = "";

  constructor(title: string, change: (value: string) => void) {
    this.select = make("select", { ariaLabel: title, onchange: () => change(this.select.value) });
    this.element = make("label", { className: "field" }, make("span", {}, title), this.select);
  }

  /** A value that is not among the choices joins them, as `text`. */
  show(choices: Choices, value: string, text = value): void {
    const all = choices.some(([each]) => each === value) ? choices : [[value, text], ...choices];
    if (this.offered !== (this.offered = JSON.stringify(all)))
      this.select.replaceChildren(...all.map(([each, name]) => new Option(name, each)));
    if (this.select.value !== value) this.select.value = value;
  }
}

export function asChoices(names: readonly string[]): Choices {
  return names.map((name) => [name, name]);
}

/** A part of a panel. `subject` is what was last drawn, which may lag behind the study. */
export interface Control {
  readonly element: HTMLElement;
  show(study: Study, subject: Subject): void;
}

export function triangleControl(owner: StudyOwner): Control {
  const slider = new Slider("Triangles", [4, 15, 0.25], (power) =>
    owner.change({ words: withOption(owner.study.words, "--faces", Math.round(2 ** power)) }),
  );
  return {
    element: slider.element,
    show(study, { faces, triangles }) {
      slider.input.disabled = faces === 0;
      slider.show(Math.log2(Number(valueOf(study.words, "--faces") ?? faces) || triangles || 1), triangles.toLocaleString("en"));
    },
  };
}

export function depthControl(owner: StudyOwner): Control {
  const slider = new Slider("Bump depth", [0, 4, 0.1], (depth) =>
    owner.change({ words: withOption(owner.study.words, "--strength", depth) }),
  );
  return {
    element: slider.element,
    show(study, { strength }) {
      const depth = Number(valueOf(study.words, "--strength") ?? strength);
      slider.show(depth, `${depth.toFixed(1)}×`);
    },
  };
}

export function overlayControl(owner: StudyOwner, name: Exclude<keyof Overlays, "pass">): Control {
  const titles = { edges: "Edges", seams: "Seams", mips: "Mip levels" };
  const box = make("input", { type: "checkbox" });
  box.onchange = () => owner.change({ overlays: { ...owner.study.overlays, [name]: box.checked } });
  return {
    element: make("label", { className: "tick" }, box, titles[name]),
    show: ({ overlays }) => (box.checked = overlays[name] ?? false),
  };
}

/** Fills an element of the class "step". Its bar grows with the root, so that small steps show. */
export function showStep(element: HTMLElement, step: number | null, { threshold, hottestStep }: Catalogue): void {
  const share = (levels: number) => `${100 * Math.sqrt(Math.min(levels / hottestStep, 1))}%`;
  write(element.lastChild ?? element, step?.toFixed(2) ?? "none");
  element.style.cssText = `--share: ${share(step ?? 0)}; --threshold: ${share(threshold)}`;
  element.classList.toggle("over", (step ?? 0) >= threshold);
  element.ariaBusy = "false";
}
