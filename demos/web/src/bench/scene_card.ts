// The scene and its maps, or a recording's frame; and the overlays.
import type { Subject } from "../engine/protocol";
import { asChoices, type Control, depthControl, List, overlayControl, Slider, triangleControl } from "../parts/controls";
import { button, make } from "../parts/dom";
import { FARTHEST_ZOOM, isReadersFile, optionsIn, plainly, valueOf, withOption, withZoom } from "../parts/study";
import type { PanelHost, Panel } from "./panel";
import { save } from "./saving";
import { type Showing, type State, viewsOf, withBuiltInScene } from "./state";

const SIZES = asChoices(["320x240", "640x480", "800x600", "1024x768"]);
/** A scene takes its bumps from one of these. */
const BUMP_OPTIONS = ["--height-map", "--normal-map"];
/** The ways in which a reader's bump map may be meant, with the default first. */
const READINGS = [
  { option: "--green", title: "Green points", values: ["detect", "up", "down"] },
  { option: "--red", title: "Red points", values: ["right", "left"] },
];

function readingControl(host: PanelHost, { option, title, values }: (typeof READINGS)[number]): Control {
  const list = new List(title, (value) => host.change({ words: withOption(host.study.words, option, value) }));
  return {
    element: list.element,
    show({ words }, { isTrace }) {
      list.element.hidden = isTrace || !words.some(isReadersFile);
      list.show(asChoices(values), valueOf(words, option) ?? values[0]);
    },
  };
}

export class SceneCard implements Panel {
  private readonly scenes: List;
  private readonly sizes: List;
  private readonly passes: List;
  private readonly zoom: Slider;
  private readonly frames: Slider;
  private readonly maps = make("div", { className: "maps" });
  private readonly controls: Control[];
  private readonly needScene: HTMLElement[];
  private listedMaps = "";

  constructor(
    element: HTMLElement,
    private readonly host: PanelHost,
  ) {
    this.scenes = new List("Scene", (name) => host.change(withBuiltInScene(host.study, name, host.usual)));
    this.sizes = new List("Size", (size) => host.change({ words: withOption(host.study.words, "--size", size), pixel: undefined }));
    this.passes = new List("Pass", (pass) =>
      host.change({ overlays: { ...host.study.overlays, pass: pass ? Number(pass) : undefined } }),
    );
    this.zoom = new Slider("Zoom", [-FARTHEST_ZOOM, FARTHEST_ZOOM, 0.5], (zoom) =>
      host.change({ pose: withZoom(host.study.pose, zoom) }),
    );
    this.frames = new Slider("Frame", [0, 0, 1], (frame) => host.change({ frame, screenshot: undefined }));
    const overlays = (["edges", "seams", "mips"] as const).map((name) => overlayControl(host, name));
    const shape = [triangleControl(host), depthControl(host)];
    const report = button("Save the debate's report on this scene", () => save(host, "report", viewsOf(host.study)[0]));
    const fields = [...shape, this.zoom, this.sizes, this.passes].map((each) => each.element);
    const readings = READINGS.map((reading) => readingControl(host, reading));
    this.controls = [...readings, ...shape, ...overlays];
    this.needScene = [...fields, overlays[0].element, overlays[1].element, report];
    const ticks = make("div", { className: "ticks" }, ...overlays.map((each) => each.element));
    element.append(this.scenes.element, this.maps, ...readings.map((each) => each.element), this.frames.element, ...fields, ticks, report);
  }

  show(state: State, { drawn }: Showing): void {
    const { subject, width, height } = drawn[0];
    const passes = Array.from({ length: Math.max(...drawn.map((each) => each.passes)) }, (_, pass) => pass);
    for (const element of this.needScene) element.hidden = subject.isTrace;
    for (const control of this.controls) control.show(state, subject);
    this.scenes.show(asChoices(this.host.catalogue.scenes), state.words[0], plainly(state.words[0]));
    this.sizes.show(SIZES, `${width}x${height}`);
    this.sizes.select.disabled = state.layout === "grid";
    this.passes.show([["", "All together"], ...passes.map((pass) => [`${pass}`, `Pass ${pass} alone`] as const)], `${state.overlays.pass ?? ""}`, "The last");
    this.zoom.show(state.pose.zoom, `${state.pose.zoom > 0 ? "+" : ""}${state.pose.zoom.toFixed(1)}`);
    this.showFrames(state, subject);
    this.showMaps(state);
  }

  private showFrames(state: State, { frame, frames }: Subject): void {
    this.frames.element.hidden = frames === 1;
    this.frames.input.max = String(frames - 1);
    this.frames.show(state.frame ?? frame, String(frame));
  }

  private showMaps({ words }: State): void {
    const roles = this.host.catalogue.mapRoles.map(({ option, title }) => [option, title] as const);
    const maps = optionsIn(words).filter(([, value]) => isReadersFile(value));
    if (this.listedMaps === (this.listedMaps = JSON.stringify(maps))) return;
    this.maps.replaceChildren(
      ...maps.map(([option, path]) => {
        const list = new List(plainly(path), (role) => this.moveMap(path, option, role));
        list.show([...roles, ["", "Take it off"]], option);
        return list.element;
      }),
    );
  }

  private moveMap(path: string, from: string, to: string): void {
    const vacated = [from, ...(BUMP_OPTIONS.includes(to) ? BUMP_OPTIONS : [])];
    const words = vacated.reduce((rest, option) => withOption(rest, option), this.host.study.words);
    this.listedMaps = "";
    this.host.change({ words: to ? withOption(words, to, path) : words });
  }
}
