// A card for each model in view: its recipes and switches as it declares them, and its seams.
import type { Drawn, Label, Model } from "../engine/protocol";
import { asChoices, List, showStep } from "../parts/controls";
import { button, make, write } from "../parts/dom";
import { modelIn, withRecipe, withSwitch } from "../parts/study";
import { coalesced } from "../parts/values";
import { grade } from "./inspector";
import type { PanelHost, Panel } from "./panel";
import { save } from "./saving";
import { labelsOf, type Showing, type State, viewsOf, withLabel } from "./state";

class ModelCard {
  readonly element: HTMLElement;
  readonly step = make("p", { className: "step" }, "Mean step ", make("data"));
  /** Which of the state's views it is about. */
  index = 0;
  private readonly heading = make("h3");
  private readonly models = new List("Model", (name) => this.chooseModel(name));
  private readonly recipes = new List("Recipe", (name) => this.relabel((label) => withRecipe(label, name)));
  private readonly summary = make("p");
  private readonly recipeSummary = make("p");
  private readonly exactness = make("p");
  private readonly command = make("code");
  private readonly switchBox = make("div");
  private readonly switchDetails = make("details", {}, make("summary", {}, "Switches"), this.switchBox);
  private readonly savers;
  private switches = new Map<string, List>();
  private built?: [Model, boolean];

  constructor(private readonly host: PanelHost) {
    const saver = (kind: "picture" | "trace" | "scene") =>
      Object.assign(button(kind, () => save(host, kind, viewsOf(host.study)[this.index])), { ariaLabel: `Save the ${kind}` });
    this.savers = { picture: saver("picture"), trace: saver("trace"), scene: saver("scene") };
    this.element = make(
      "section",
      { className: "card" },
      this.heading,
      this.step,
      this.models.element,
      this.summary,
      this.recipes.element,
      this.recipeSummary,
      this.switchDetails,
      make("details", {}, make("summary", {}, "Exact against"), this.exactness),
      make("details", {}, make("summary", {}, "Command"), this.command),
      make("div", { className: "savers" }, "Save the", ...Object.values(this.savers)),
    );
  }

  show(heading: string, state: State, drawn: Drawn): void {
    const { models } = this.host.catalogue;
    const { isTrace } = drawn.subject;
    const model = models.find(({ name }) => name === modelIn(drawn.label));
    if (!model) return;
    if (model !== this.built?.[0] || isTrace !== this.built[1]) this.build(model, isTrace);
    write(this.heading, (this.element.ariaLabel = heading));
    const offered = isTrace ? [model] : state.layout === "grid" ? models.filter(({ chip }) => chip) : models;
    this.models.show(offered.map(({ name, title }) => [name, title]), model.name);
    this.recipes.show(asChoices(model.recipes.map(({ name }) => name)), drawn.recipe);
    write(this.recipeSummary, model.recipes.find(({ name }) => name === drawn.recipe)?.summary ?? "");
    for (const { name, values } of model.switches) this.switches.get(name)?.show(asChoices(values), drawn.switches[name]);
    write(this.command, drawn.command);
  }

  /** A trace holds what the driver chose, so only the chip's switches are left to it. */
  private build(model: Model, isTrace: boolean): void {
    this.built = [model, isTrace];
    write(this.summary, model.summary);
    write(this.exactness, model.exact_against);
    this.switches = new Map();
    this.switchBox.replaceChildren();
    for (const { name, summary, owner, evidence, default: usual } of model.switches) {
      if (isTrace && owner === "driver") continue;
      const list = new List(name, (value) => this.relabel((label) => withSwitch(label, name, value)));
      this.switches.set(name, list);
      this.switchBox.append(list.element, make("p", {}, `${summary}. The default is ${usual}: `, grade(evidence)));
    }
    this.switchDetails.hidden = this.switches.size === 0;
    for (const element of [this.recipes.element, this.recipeSummary, this.step, this.savers.scene]) element.hidden = isTrace;
    this.savers.trace.hidden = isTrace || !model.chip;
  }

  private relabel(change: (label: Label) => Label): void {
    const state = this.host.study;
    this.host.change(withLabel(state, this.index, change(labelsOf(state)[this.index])));
  }

  private chooseModel(name: string): void {
    const { layout, chips } = this.host.study;
    if (layout === "grid") this.host.change({ chosen: chips.map(modelIn).indexOf(name) });
    else this.relabel(() => name);
  }
}

export class ModelCards implements Panel {
  private readonly cards: ModelCard[];
  private measured?: { showing: Showing; chosen: number };

  constructor(
    element: HTMLElement,
    private readonly host: PanelHost,
  ) {
    this.cards = [new ModelCard(host), new ModelCard(host)];
    element.append(...this.cards.map((card) => card.element));
  }

  show({ chosen }: State, showing: Showing): void {
    const { state, drawn } = showing;
    const isGrid = state.layout === "grid";
    const headings = isGrid ? ["The chosen chip"] : drawn.length === 1 ? ["The model"] : ["Left", "Right"];
    for (const [side, card] of this.cards.entries()) {
      card.element.hidden = side >= headings.length;
      card.index = isGrid ? chosen : side;
      if (!card.element.hidden) card.show(headings[side], state, drawn[card.index]);
    }
    if (state.isTrace || (showing === this.measured?.showing && (!isGrid || chosen === this.measured.chosen))) return;
    this.measured = { showing, chosen };
    for (const { step } of this.cards) step.ariaBusy = "true";
    this.remeasure();
  }

  private readonly remeasure = coalesced(async () => {
    if (!this.measured) return;
    const { state } = this.measured.showing;
    const { workers, catalogue } = this.host;
    for (const { element, step, index } of this.cards) {
      if (element.hidden) continue;
      const asked = workers.measurer.ask("measure", viewsOf(state)[index], state.readerFiles);
      showStep(step, (await asked.catch(() => ({ step: null }))).step, catalogue);
    }
  }, 250);
}
