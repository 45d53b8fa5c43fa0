// The bench's state, and the loop that keeps the pictures and the panels up with it.
import type { Catalogue } from "../engine/protocol";
import { type Workers, Stopped } from "../engine/workers";
import { linkTo, remember, whenVisited } from "../parts/address";
import { part, whenNear } from "../parts/dom";
import type { Tool } from "../parts/picture_frame";
import { coalesced } from "../parts/values";
import { Findings } from "./findings";
import { Inspector } from "./inspector";
import { Messages } from "./messages";
import { ModelCards } from "./model_cards";
import { acceptFiles } from "./opening";
import type { PanelHost, Panel } from "./panel";
import { SceneCard } from "./scene_card";
import { Stage } from "./stage";
import { entriesOfBench, labelsOf, type Showing, type State, stateIn, usualState, viewsOf } from "./state";
import { Toolbar } from "./toolbar";

/** These change no model's picture. */
const COSMETIC = ["divider", "chosen", "pixel"];

export class Bench implements PanelHost {
  readonly usual: State;
  study: State;
  private showing?: Showing;
  private readonly messages: Messages;
  private readonly toolbar: Toolbar;
  private readonly panels: Panel[];

  constructor(
    private readonly element: HTMLElement,
    readonly workers: Workers,
    readonly catalogue: Catalogue,
  ) {
    const area = (name: string) => part(element, `.${name}`, HTMLElement);
    this.study = this.usual = usualState(catalogue);
    this.messages = new Messages(element, () => workers.stop());
    this.toolbar = new Toolbar(element, this);
    const inspector = new Inspector(area("inspector"), this);
    this.panels = [
      new Stage(area("stage"), this, (pixel) => inspector.hover(pixel)),
      this.toolbar,
      inspector,
      new Findings(area("findings"), this),
      new ModelCards(area("models"), this),
      new SceneCard(area("scene"), this),
    ];
  }

  start(): void {
    acceptFiles(this.element, this);
    whenVisited(this.element, (entries) => this.change(entries ? stateIn(entries, this.usual) : {}));
    whenNear(this.element, "100% 0px", (isNear) => isNear && !this.showing && this.redraw());
  }

  get tool(): Tool {
    return this.toolbar.tool;
  }

  change(change: Partial<State>): void {
    const next = { ...this.study, ...change };
    this.study = { ...next, chosen: Math.min(next.chosen, labelsOf(next).length - 1) };
    if ("words" in change || "models" in change) this.messages.clear();
    if (Object.keys(change).some((name) => !COSMETIC.includes(name))) this.redraw();
    else this.show();
    remember(linkTo(this.element.id, entriesOfBench(this.study)));
  }

  async attempt(doing: string, work: () => Promise<void>): Promise<void> {
    this.messages.clear();
    await this.messages.during(doing, work()).catch((error) => this.complain(error));
  }

  tell(text: string): void {
    this.messages.tell(text);
  }

  private complain(error: unknown): void {
    if (error instanceof Stopped) this.tell("Stopped.");
    else this.messages.complain((error as Error).message);
  }

  // Not at once, so that the workers have their next pictures to draw while these are painted.
  private readonly show = coalesced(async () => {
    await new Promise(requestAnimationFrame);
    const { study, showing } = this;
    if (showing) for (const panel of this.panels) panel.show(study, showing);
  });

  private async draw(state: State): Promise<Showing> {
    const { workers } = this;
    const { readerFiles, screenshot, layout, models } = state;
    const views = viewsOf(state);
    const other = screenshot ? { screenshot: screenshot.path } : { against: models[1] };
    const [drawn, theirs, difference] = await Promise.all([
      Promise.all(views.map((view, pane) => workers.drawer(pane).ask("draw", view, readerFiles))),
      screenshot && workers.drawer(1).ask("screenshot", { screenshot: screenshot.path }, readerFiles),
      layout === "difference" ? workers.drawer(0).ask("difference", { ...views[0], ...other }, readerFiles) : undefined,
    ]);
    return { state, drawn, pictures: theirs ? [...drawn, theirs] : drawn, difference };
  }

  // What cannot be drawn is taken back, so the controls always describe the picture.
  private readonly redraw = coalesced(async () => {
    const state = this.study;
    try {
      this.showing = await this.messages.during("Drawing", this.draw(state));
    } catch (error) {
      const last = this.showing?.state ?? this.usual;
      this.study = last;
      if (!this.showing && state !== last) this.redraw();
      remember(linkTo(this.element.id, entriesOfBench(last)));
      this.complain(error);
    }
    this.show();
  });
}
