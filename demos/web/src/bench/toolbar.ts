// The rows above and below the pictures: layout, tool, animation and link.
import { linkTo } from "../parts/address";
import { make, part, whenNear, write } from "../parts/dom";
import type { Tool } from "../parts/picture_frame";
import { AT_REST, isReadersFile } from "../parts/study";
import { rounded } from "../parts/values";
import type { PanelHost, Panel } from "./panel";
import { entriesOfBench, LAYOUTS, type Showing, type State } from "./state";

const TOOLS = { light: "Light", orbit: "Orbit", pixel: "Pixel" };

/** Fills `group` with a radio button for each title. */
function radios<Name extends string>(
  group: HTMLElement,
  titles: Record<Name, string>,
  choose: (name: Name) => void,
): Record<Name, HTMLInputElement> {
  const inputs = {} as Record<Name, HTMLInputElement>;
  for (const name in titles) {
    inputs[name] = make("input", { type: "radio", name: group.className, onchange: () => choose(name) });
    group.append(make("label", {}, inputs[name], titles[name]));
  }
  return inputs;
}

export class Toolbar implements Panel {
  private wantedTool: keyof typeof TOOLS = "light";
  private readonly layouts;
  private readonly tools;
  private readonly player: HTMLButtonElement;
  private readonly rate: HTMLElement;
  private animation?: number;
  private showing?: Showing;
  private count = { frames: 0, since: 0 };

  constructor(
    bench: HTMLElement,
    private readonly host: PanelHost,
  ) {
    this.layouts = radios(part(bench, ".layouts", HTMLElement), LAYOUTS, (layout) => {
      const keepsSize = (layout === "grid") === (host.study.layout === "grid");
      host.change(keepsSize ? { layout } : { layout, pixel: undefined, chosen: 0 });
    });
    this.tools = radios(part(bench, ".tools", HTMLElement), TOOLS, (tool) => (this.wantedTool = tool));
    this.rate = part(bench, ".rate", HTMLElement);
    this.player = part(bench, ".play", HTMLButtonElement);
    this.player.onclick = () => (this.animation === undefined ? this.play() : this.pause());
    part(bench, ".reset", HTMLElement).onclick = () => host.change({ pose: AT_REST, divider: 0.5, pixel: undefined });
    part(bench, ".share", HTMLElement).onclick = () => host.attempt("Copying", () => this.copyLink(bench.id));
    whenNear(bench, "0px", (isInView) => isInView || this.pause());
  }

  get tool(): Tool {
    return this.host.study.isTrace ? "pixel" : this.wantedTool;
  }

  show({ layout, isTrace }: State, showing: Showing): void {
    this.layouts[layout].checked = this.tools[isTrace ? "pixel" : this.wantedTool].checked = true;
    for (const control of [this.layouts.grid, this.tools.light, this.tools.orbit, this.player]) control.disabled = isTrace;
    if (showing !== this.showing && this.animation !== undefined) this.countFrame();
    this.showing = showing;
  }

  /** It ends when anything else sets the clock, as moving the light does. */
  private play(): void {
    const { host } = this;
    const first = host.study.pose.seconds;
    const start = performance.now();
    let seconds = first;
    const advance = () => {
      const { pose } = host.study;
      if (pose.seconds !== seconds) return this.pause();
      seconds = rounded((first + (performance.now() - start) / 1000) % 3600);
      host.change({ pose: { ...pose, seconds } });
      this.animation = requestAnimationFrame(advance);
    };
    this.count = { frames: 0, since: start };
    this.player.ariaPressed = "true";
    advance();
  }

  private pause(): void {
    cancelAnimationFrame(this.animation ?? 0);
    this.animation = undefined;
    this.player.ariaPressed = "false";
    write(this.rate, "");
  }

  private countFrame(): void {
    const now = performance.now();
    const seconds = (now - this.count.since) / 1000;
    ++this.count.frames;
    if (seconds < 1) return;
    write(this.rate, `${Math.round(this.count.frames / seconds)} frames a second`);
    this.count = { frames: 0, since: now };
  }

  private async copyLink(place: string): Promise<void> {
    const { study } = this.host;
    history.replaceState(null, "", linkTo(place, entriesOfBench(study)));
    // A browser lends its clipboard only to some pages.
    const outcome = await Promise.resolve()
      .then(() => navigator.clipboard.writeText(location.href))
      .then(() => "The link is copied.", () => "The link is in the address bar.");
    this.host.tell(study.words.some(isReadersFile) ? `${outcome} Your files are not in it.` : outcome);
  }
}
