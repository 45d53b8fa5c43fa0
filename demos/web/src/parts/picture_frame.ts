// The frame about a picture: it marks the lights, and turns hands and keys into changes of a study.
import type { Pair, Pixels } from "../engine/protocol";
import { make } from "./dom";
import { type Study, withLight, withOrbit, withZoom } from "./study";
import { clamp, rounded } from "./values";

export type Tool = "light" | "orbit" | "divider" | "pixel";

/** Whoever has the study. A spot is a fraction of the picture's width and height, from its top left. */
export interface StudyOwner {
  readonly study: Study;
  /** What a drag and the arrow keys move. */
  readonly tool: Tool;
  change(change: Partial<Study>): void;
  /** Only the bench has these, and only it orbits with the other button and zooms. */
  readonly pixels?: {
    hover(spot: Pair): void;
    pick(spot: Pair): void;
    step(way: Pair): void;
  };
}

const ARROWS: Record<string, Pair | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
const ZOOM_KEYS: Record<string, number | undefined> = { "+": 1, "=": 1, "-": -1 };
/** In CSS pixels. A hand moves this far without meaning to. */
const TREMOR = 4;

/** `area` is its left, top, right and bottom, if only a part is wanted. */
export function paint(canvas: HTMLCanvasElement, { width, height, bytes }: Pixels, area?: number[]): void {
  const [left, top, right, bottom] = area ?? [0, 0, width, height];
  if (canvas.width !== right - left) canvas.width = right - left;
  if (canvas.height !== bottom - top) canvas.height = bottom - top;
  const image = new ImageData(new Uint8ClampedArray(bytes), width, height);
  canvas.getContext("2d", { alpha: false })?.putImageData(image, -left, -top);
}

export class PictureFrame {
  private readonly suns: HTMLElement[] = [];
  private readonly knob?: HTMLElement;
  private lights: readonly Pair[] = [];
  /** The one that was last taken hold of. */
  private light = 0;
  private grip?: { tool: Tool; last: PointerEvent; hasMoved: boolean };

  constructor(
    readonly element: HTMLElement,
    private readonly owner: StudyOwner,
  ) {
    element.classList.add("picture-frame");
    Object.assign(element, { tabIndex: 0, role: "application", ariaLabel: "A picture that follows the arrow keys" });
    if (element.classList.contains("wipe")) {
      this.knob = make("div", { className: "knob", tabIndex: 0, role: "slider", ariaLabel: "The divider" });
      element.append(this.knob);
    }
    element.onpointerdown = (event) => this.press(event);
    element.onpointermove = (event) => this.move(event);
    element.onpointerup = (event) => this.release(event);
    element.onpointercancel = () => (this.grip = undefined);
    element.onkeydown = (event) => this.type(event);
    if (!owner.pixels) return;
    element.oncontextmenu = (event) => event.preventDefault();
    // A touchpad's pinch comes as a wheel with Ctrl. A plain wheel is left to scroll the page.
    element.onwheel = (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.zoom(clamp(-event.deltaY / 10, -1, 1));
    };
  }

  showLights(lights: readonly Pair[]): void {
    this.lights = lights;
    if (this.light >= lights.length) this.light = 0;
    for (const sun of this.suns.splice(lights.length)) sun.remove();
    for (const [index, [x, y]] of lights.entries()) {
      this.suns[index] ??= this.element.appendChild(make("div", { className: "sun" }));
      this.suns[index].style.cssText = `--x: ${x}; --y: ${y}`;
    }
  }

  showDivider(divider: number): void {
    if (!this.knob) return;
    this.element.style.setProperty("--at", `${100 * divider}%`);
    this.knob.ariaValueNow = String(Math.round(100 * divider));
  }

  private spotOf({ clientX, clientY }: PointerEvent): Pair {
    const box = this.element.getBoundingClientRect();
    return [clamp((clientX - box.left) / box.width, 0, 1), clamp((clientY - box.top) / box.height, 0, 1)];
  }

  private placeOf({ clientX, clientY }: PointerEvent): Pair {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    return [(2 * (clientX - left) - width) / height, 1 - (2 * (clientY - top)) / height];
  }

  private press(event: PointerEvent): void {
    const isOther = event.button !== 0 || event.shiftKey;
    if (!event.isPrimary || (isOther && !this.owner.pixels)) return;
    const sun = this.suns.findIndex((each) => each === event.target);
    if (sun >= 0) this.light = sun;
    const tool = isOther ? "orbit" : sun >= 0 ? "light" : event.target === this.knob ? "divider" : this.owner.tool;
    this.grip = { tool, last: event, hasMoved: false };
    this.element.setPointerCapture(event.pointerId);
  }

  private move(event: PointerEvent): void {
    const { grip } = this;
    if (!grip) return this.owner.pixels?.hover(this.spotOf(event));
    if (event.pointerId !== grip.last.pointerId) return;
    const [across, down] = [event.clientX - grip.last.clientX, event.clientY - grip.last.clientY];
    // A finger that sets off up or down may be about to scroll the page, which cancels the grip.
    grip.hasMoved ||= Math.abs(across) > TREMOR || Math.abs(down) > (event.pointerType === "touch" ? 4 : 1) * TREMOR;
    if (!grip.hasMoved) return;
    this.use(grip.tool, event, grip.last);
    grip.last = event;
  }

  private release(event: PointerEvent): void {
    const { grip } = this;
    if (event.pointerId !== grip?.last.pointerId) return;
    this.grip = undefined;
    if (grip.hasMoved || event.button !== 0 || grip.last.target === this.knob) return;
    this.use(this.owner.pixels ? "pixel" : grip.tool, event, event);
  }

  private use(tool: Tool, event: PointerEvent, last: PointerEvent): void {
    const [[x, y], [lastX, lastY]] = [this.placeOf(event), this.placeOf(last)];
    if (tool === "light") this.putLight([x, y]);
    else if (tool === "orbit") this.orbit([x - lastX, y - lastY]);
    else if (tool === "divider") this.putDivider(this.spotOf(event)[0]);
    else this.owner.pixels?.pick(this.spotOf(event));
  }

  private type(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [way, zoom] = [ARROWS[event.key], ZOOM_KEYS[event.key]];
    if (way) this.nudge(event.target === this.knob ? "divider" : this.owner.tool, way, event.shiftKey ? 10 : 1);
    else if (zoom && this.owner.pixels) this.zoom(zoom);
    else if (this.lights[Number(event.key) - 1]) this.light = Number(event.key) - 1;
    else return;
    event.preventDefault();
  }

  private nudge(tool: Tool, way: Pair, stride: number): void {
    const [x, y] = [way[0] * stride, way[1] * stride];
    const { pose, divider } = this.owner.study;
    // The picture may lag behind the keys, so the study knows better where the light is.
    const [lightX, lightY] = (pose.seconds === 0 && pose.lights[this.light]) || (this.lights[this.light] ?? [0, 0]);
    if (tool === "light") this.putLight([clamp(lightX + x / 20, -2, 2), clamp(lightY + y / 20, -2, 2)]);
    else if (tool === "orbit") this.orbit([x / 20, y / 20]);
    else if (tool === "divider") this.putDivider(divider + x / 100);
    else this.owner.pixels?.step([x, -y]);
  }

  private putLight(place: Pair): void {
    this.owner.change({ pose: withLight(this.owner.study.pose, this.lights, this.light, place) });
  }

  private orbit(way: Pair): void {
    this.owner.change({ pose: withOrbit(this.owner.study.pose, way) });
  }

  private zoom(steps: number): void {
    const { pose } = this.owner.study;
    this.owner.change({ pose: withZoom(pose, pose.zoom + steps) });
  }

  private putDivider(divider: number): void {
    this.owner.change({ divider: rounded(clamp(divider, 0, 1)) });
  }
}
