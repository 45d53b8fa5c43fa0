// The bench's pictures, in any of its layouts.
import type { Pair } from "../engine/protocol";
import { make, write } from "../parts/dom";
import { PictureFrame, paint } from "../parts/picture_frame";
import { clamp } from "../parts/values";
import type { PanelHost, Panel } from "./panel";
import type { Layout, Showing, State } from "./state";

export class Stage implements Panel {
  private layout?: Layout;
  private showing?: Showing;
  private pictureFrames: PictureFrame[] = [];
  private canvases: HTMLCanvasElement[] = [];
  private captions: HTMLElement[] = [];
  private readonly marker = make("div", { className: "marker" });

  constructor(
    private readonly element: HTMLElement,
    private readonly host: PanelHost,
    private readonly hover: (pixel: Pair) => void,
  ) {}

  show(state: State, showing: Showing): void {
    if (showing.state.layout !== this.layout) this.build(showing);
    if (showing !== this.showing) this.paint(showing);
    const isGrid = this.layout === "grid";
    for (const [cell, pictureFrame] of this.pictureFrames.entries()) {
      pictureFrame.showDivider(state.divider);
      pictureFrame.element.classList.toggle("chosen", isGrid && cell === state.chosen);
    }
    const { width, height } = showing.drawn[0];
    const home = this.pictureFrames[isGrid ? state.chosen : 0].element;
    if (!state.pixel) return this.marker.remove();
    if (this.marker.parentElement !== home) home.append(this.marker);
    this.marker.style.cssText = `left: ${(100 * (state.pixel[0] + 0.5)) / width}%; top: ${(100 * (state.pixel[1] + 0.5)) / height}%`;
  }

  private build({ state: { layout }, drawn }: Showing): void {
    const count = layout === "grid" ? drawn.length : layout === "wipe" ? 2 : 1;
    this.layout = this.element.dataset.layout = layout;
    this.canvases = Array.from({ length: count }, () => make("canvas", { role: "img" }));
    this.captions = this.canvases.map(() => make("span"));
    const frames =
      layout === "wipe"
        ? [make("div", { className: "wipe" }, ...this.canvases, ...this.captions)]
        : this.canvases.map((canvas, cell) => make("div", {}, canvas, this.captions[cell]));
    this.pictureFrames = frames.map((frame, cell) => this.pictureFrameIn(frame, cell));
    this.element.replaceChildren(...frames);
  }

  private paint(showing: Showing): void {
    const { drawn, pictures, difference } = (this.showing = showing);
    const names = pictures.map((_, side) => drawn[side]?.caption ?? "The screenshot");
    for (const [cell, canvas] of this.canvases.entries()) {
      paint(canvas, difference ?? pictures[cell]);
      write(this.captions[cell], (canvas.ariaLabel = difference ? names.join(" against ") : names[cell]));
    }
    for (const pictureFrame of this.pictureFrames) pictureFrame.showLights(drawn[0].subject.lights);
    // A small picture is shown at a whole multiple of its size, so that its pixels stay square.
    const { width, height } = drawn[0];
    const scale = this.layout === "grid" ? 1 : Math.max(Math.floor(Math.min(640 / width, 640 / height)), 1);
    this.element.style.cssText = `--width: ${scale * width}px; --shape: ${width / height}`;
    this.element.classList.toggle("enlarged", scale > 1);
  }

  private pixelNear(x: number, y: number): Pair {
    const [{ width, height }] = this.canvases;
    return [clamp(Math.floor(x), 0, width - 1), clamp(Math.floor(y), 0, height - 1)];
  }

  private pictureFrameIn(frame: HTMLElement, cell: number): PictureFrame {
    const { host } = this;
    const pixelAt = ([x, y]: Pair) => this.pixelNear(x * this.canvases[0].width, y * this.canvases[0].height);
    const chosenAt = ([x]: Pair) =>
      this.layout === "wipe" ? Number(x >= host.study.divider) : this.layout === "grid" ? cell : host.study.chosen;
    return new PictureFrame(frame, {
      get study() {
        return host.study;
      },
      get tool() {
        return host.tool;
      },
      change: (change) => host.change(change),
      pixels: {
        hover: (spot) => this.hover(pixelAt(spot)),
        pick: (spot) => host.change({ pixel: pixelAt(spot), chosen: chosenAt(spot) }),
        step: ([right, down]) => {
          const [x, y] = host.study.pixel ?? pixelAt([0.5, 0.5]);
          host.change({ pixel: this.pixelNear(x + right, y + down), ...(this.layout === "grid" && { chosen: cell }) });
        },
      },
    });
  }
}
