// What there is to say of the pictures: their difference, a screenshot's diagnosis, and the notes.
import type { Diagnosis } from "../engine/protocol";
import { button, make, write } from "../parts/dom";
import { modelIn, plainly, withSwitch } from "../parts/study";
import { counted } from "../parts/values";
import type { PanelHost, Panel } from "./panel";
import { type Showing, type State, withLabel } from "./state";

function verdictOf({ differing_at_first: atFirst, differing_pixels: left, faults }: Diagnosis): string {
  if (atFirst === 0) return "The screenshot is exactly what the trace draws.";
  const opening = `The screenshot differs from the trace in ${counted(atFirst, "pixel")}.`;
  if (faults.length === 0) return `${opening} No known fault brings the pictures nearer.`;
  return `${opening} ${left === 0 ? "These faults explain all of them:" : "These faults come nearest:"}`;
}

function remarksOn(found: Diagnosis): string[] {
  const rivals = found.equally_good.map((rival) => Object.entries(rival).map((entry) => entry.join("=")).join(" with "));
  return [
    found.like ? `That is how ${found.like} draws.` : "",
    rivals.length > 0 ? `Equally good on this trace: ${rivals.join("; ")}.` : "",
    found.differing_pixels > 0
      ? `That leaves ${counted(found.differing_pixels, "pixel")}, wrong by up to ${found.max_error}, with ${found.edge_pixels} on the edges of triangles.`
      : "",
  ].filter(Boolean);
}

export class Findings implements Panel {
  private readonly difference = make("p", { className: "difference" });
  private readonly diagnosis = make("div", { className: "diagnosis" });
  private readonly notes = make("p", { className: "notes" });
  private diagnosed?: Diagnosis;

  constructor(
    element: HTMLElement,
    private readonly host: PanelHost,
  ) {
    element.append(this.difference, this.diagnosis, this.notes);
  }

  show(_: State, { state, drawn, difference }: Showing): void {
    const own = drawn.flatMap(({ label, notes, failure, caveat }) =>
      [failure, ...notes]
        .filter((note) => note && !(caveat && note.includes(caveat))) // the caption has that
        .map((note) => (note.startsWith(modelIn(label)) ? note : `${label}: ${note}`)),
    );
    write(this.notes, plainly([...new Set([...drawn[0].subject.notes, ...own])].join("\n")));
    write(
      this.difference,
      !difference ? "" : difference.differing === 0 ? "No pixel differs."
        : `${counted(difference.differing, "pixel differs", "pixels differ")}, by up to ${difference.largest} of 255. Black is where they agree.`,
    );
    const found = state.screenshot?.diagnosis;
    if (found !== this.diagnosed) this.diagnosis.replaceChildren(...(found ? this.explain(found) : []));
    this.diagnosed = found;
  }

  private explain(found: Diagnosis): HTMLElement[] {
    const { host } = this;
    const { faults, inspect } = found;
    return [
      make("p", {}, verdictOf(found)),
      make("ul", {}, ...faults.map((fault) => make("li", {}, fault))),
      ...remarksOn(found).map((remark) => make("p", {}, remark)),
      ...(faults.length > 0 ? [button("Draw with these faults", () => host.change(this.withFaults(found)))] : []),
      ...(inspect ? [button("Inspect the worst pixel", () => host.change({ ...this.withFaults(found), pixel: inspect }))] : []),
      button("Put the screenshot away", () => host.change({ screenshot: undefined, layout: "single" })),
    ];
  }

  /** Every switch of the chip is named, since the trace may set some itself. */
  private withFaults(found: Diagnosis): Partial<State> {
    const { study, catalogue } = this.host;
    const name = modelIn(study.models[0]);
    const label = catalogue.models
      .flatMap((model) => (model.name === name ? model.switches : []))
      .filter(({ owner }) => owner === "chip")
      .reduce((built, option) => withSwitch(built, option.name, found.switches[option.name] ?? option.default), name);
    return withLabel(study, 0, label);
  }
}
