// Brings the figures of lab/debate/article.html to life.
import type { Catalogue } from "../engine/protocol";
import type { Workers } from "../engine/workers";
import { type Choices, type Control, depthControl, List, overlayControl, showStep, triangleControl } from "../parts/controls";
import { make, part, write } from "../parts/dom";
import { LiveFigure, type Pane } from "./live_figure";

const KEY =
  "The mean step is the jump in brightness from one triangle to the next, in levels of 255. Past the tick on its bar " +
  "it counts as a seam. Each picture is drawn and measured as you watch, and its title offers other recipes.";

/** Every way in which the article draws the scene of its first picture, under the article's titles. */
function contendersIn(article: HTMLElement): Choices {
  const canvases = [...article.querySelectorAll("canvas")];
  const alike = canvases.filter(({ dataset }) => dataset.scene === canvases[0].dataset.scene);
  return [...new Map(alike.map(({ dataset, ariaLabel }) => [dataset.model ?? "", ariaLabel ?? ""]))];
}

/** Makes a picture's title into a list of the contenders. */
function titleControl(figure: LiveFigure, pane: Pane, index: number, title: Element, contenders: Choices): Control {
  const text = make("i", {}, title.textContent ?? "");
  const list = new List(`Recipe ${index + 1}`, (label) =>
    figure.change({ models: figure.study.models.map((own, at) => (at === index ? label : own)) }),
  );
  title.classList.add("chooser");
  title.replaceChildren(text, list.select);
  return {
    element: text,
    show({ models }) {
      list.show(contenders, models[index]);
      write(text, (pane.canvas.ariaLabel = list.select.selectedOptions[0].text));
    },
  };
}

function addControls(figure: LiveFigure, panes: Pane[], titles: Element[], contenders: Choices): void {
  for (const [index, title] of titles.entries()) figure.add(titleControl(figure, panes[index], index, title, contenders));
  const controls = [triangleControl(figure), depthControl(figure), overlayControl(figure, "edges"), overlayControl(figure, "seams")];
  figure.footer.prepend(...controls.map((control) => figure.add(control)));
}

function frameAbout(canvas: HTMLCanvasElement): HTMLElement {
  const frame = make("div");
  canvas.replaceWith(frame);
  frame.append(canvas);
  return frame;
}

export function enliven(article: HTMLElement, workers: Workers, catalogue: Catalogue): void {
  const contenders = contendersIn(article);
  const rows = [...article.querySelectorAll<HTMLElement>(".row")];
  const wipe = part(article, ".wipe", HTMLElement);
  rows[0].id = "figure";
  wipe.id = "wipe";

  for (const row of rows) {
    const panes = [...row.querySelectorAll("canvas")].map((canvas) => ({
      canvas,
      step: canvas.parentElement?.querySelector<HTMLElement>(".step") ?? null,
    }));
    // A picture that no command draws came as it is, and its neighbours keep to its light.
    const frames = row.querySelector("img") ? [] : panes.map(({ canvas }) => frameAbout(canvas));
    const figure = new LiveFigure(row, panes, frames, "light", workers, catalogue);
    row.append(figure.footer);
    if (row !== rows[0]) continue;
    addControls(figure, panes, [...row.querySelectorAll("figcaption b")], contenders);
    row.after(make("p", { className: "key" }, KEY));
  }

  const steps = [0, 1].map(() => make("span", { className: "step" }, "Mean step ", make("data")));
  const panes = [...wipe.querySelectorAll("canvas")].map((canvas, side) => ({ canvas, step: steps[side] }));
  // The titles go under the picture, where they can be taken hold of.
  const titles = [...wipe.querySelectorAll("span")].map((span) => make("b", {}, ...span.childNodes));
  for (const still of wipe.querySelectorAll("span, input")) still.remove();
  const figure = new LiveFigure(wipe, panes, [wipe], "divider", workers, catalogue);
  wipe.after(make("div", { className: "sides" }, ...titles, ...steps), figure.footer);
  addControls(figure, panes, titles, contenders);

  // The steps start as the article has them.
  for (const { canvas, step } of panes) {
    const printed = article.querySelector(`figure:has([data-model="${canvas.dataset.model}"]) data`);
    write(part(step, "data", HTMLElement), printed?.textContent ?? "");
  }
  for (const step of article.querySelectorAll<HTMLElement>(".step"))
    showStep(step, Number(step.lastChild?.textContent), catalogue);
}
