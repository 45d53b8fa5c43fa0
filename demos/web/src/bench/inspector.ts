// The magnifier, and the history of the pixel that the reader has picked.
import type { Evidence, History, Pair } from "../engine/protocol";
import { button, make, part, write } from "../parts/dom";
import { paint } from "../parts/picture_frame";
import { plainly } from "../parts/study";
import { coalesced } from "../parts/values";
import type { PanelHost, Panel } from "./panel";
import { type Showing, type State, viewsOf } from "./state";

/** The magnifier shows this many pixels each way from its middle one. */
const REACH: Pair = [10, 7];

export function grade(evidence: Evidence): HTMLElement {
  return make("span", { className: `grade ${evidence}` }, evidence);
}

function tableOf({ parts, colour, caveat }: History): HTMLElement {
  const rows = parts.flatMap(({ heading, steps }) => [
    make("tr", {}, make("th", { colSpan: 2 }, heading)),
    ...steps.map(({ stage, evidence, name, values, remark }, index) =>
      make(
        "tr",
        {},
        make("td", {}, ...(stage === steps[index - 1]?.stage ? [] : [stage, " ", grade(evidence)])),
        make("td", {}, `${name}: `, make("b", {}, values), " ", make("small", {}, remark)),
      ),
    ),
  ]);
  const caption = `Red, green, blue: ${colour.join(" ")}${caveat && `; ${caveat}`}`;
  return make("table", {}, make("caption", {}, caption), ...rows);
}

export class Inspector implements Panel {
  private readonly lenses;
  private readonly place: HTMLElement;
  private readonly history: HTMLElement;
  private readonly closer: HTMLElement;
  private hovered?: Pair;
  private latest?: [State, Showing];
  private told?: [Showing, Pair | undefined, number];

  constructor(
    element: HTMLElement,
    private readonly host: PanelHost,
  ) {
    this.lenses = [0, 1].map((side) => {
      const lens = button("", () => host.study.layout === "grid" || host.change({ chosen: side }));
      const [canvas, name] = [make("canvas"), make("span")];
      lens.append(make("div", {}, canvas), name);
      part(element, ".lenses", HTMLElement).append(lens);
      return { lens, canvas, name };
    });
    this.place = part(element, "h3 span", HTMLElement);
    this.history = part(element, ".history", HTMLElement);
    this.closer = part(element, ".close", HTMLElement);
    this.closer.onclick = () => host.change({ pixel: undefined });
  }

  hover(pixel: Pair): void {
    this.hovered = pixel;
    if (this.latest && !this.latest[0].pixel) this.magnify(...this.latest);
  }

  show(state: State, showing: Showing): void {
    this.latest = [state, showing];
    this.magnify(state, showing);
    this.history.hidden = this.closer.hidden = !state.pixel;
    const asked: typeof this.told = [showing, state.pixel, state.chosen];
    if (!state.pixel || asked.every((each, index) => each === this.told?.[index])) return;
    this.told = asked;
    this.retell();
  }

  private magnify({ pixel, chosen }: State, { state, pictures, drawn }: Showing): void {
    const { width, height } = pictures[0];
    const hovered = this.hovered && this.hovered[0] < width && this.hovered[1] < height ? this.hovered : undefined;
    const [x, y] = pixel ?? hovered ?? [width >> 1, height >> 1];
    const indices = state.layout === "grid" ? [chosen] : [0, 1];
    write(this.place, `${x}, ${y}`);
    for (const [side, { lens, canvas, name }] of this.lenses.entries()) {
      const index = indices[side];
      lens.hidden = !pictures[index];
      if (lens.hidden) continue;
      lens.ariaPressed = String(pixel !== undefined && index === chosen);
      lens.disabled = !drawn[index];
      canvas.width = 0; // which clears what lies past the picture's border
      paint(canvas, pictures[index], [x - REACH[0], y - REACH[1], x + REACH[0] + 1, y + REACH[1] + 1]);
      write(name, drawn[index]?.label ?? "The screenshot");
    }
  }

  private readonly retell = coalesced(async () => {
    const [showing, pixel, chosen = 0] = this.told ?? [];
    const view = showing && viewsOf(showing.state)[chosen];
    if (!view || !pixel) return;
    const question = { ...view, overlays: { pass: view.overlays?.pass }, pixel };
    const told = this.host.workers.measurer.ask("history", question, showing.state.readerFiles);
    this.history.replaceChildren(await told.then(tableOf, (error: Error) => plainly(error.message)));
  }, 100);
}
