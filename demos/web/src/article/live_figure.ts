// A row of the article's pictures, or its wipe. They share one scene and one light.
import type { Catalogue, Label, Subject, View } from "../engine/protocol";
import { type Workers, Stopped } from "../engine/workers";
import { entriesOf, linkTo, numbersIn, remember, studyIn, whenVisited } from "../parts/address";
import { type Control, showStep } from "../parts/controls";
import { button, make, whenNear, write } from "../parts/dom";
import { PictureFrame, paint, type StudyOwner, type Tool } from "../parts/picture_frame";
import { type Study, studyOf } from "../parts/study";
import { coalesced } from "../parts/values";

export interface Pane {
  canvas: HTMLCanvasElement;
  /** Where its mean step is shown, if anywhere. */
  step: HTMLElement | null;
}

export class LiveFigure implements StudyOwner {
  study: Study;
  readonly footer = make("div", { className: "footer" });
  private readonly asPrinted: Study;
  private readonly pictureFrames: PictureFrame[];
  private readonly controls: Control[] = [];
  private readonly link = make("a", {}, "Open on the bench");
  private readonly resetter = button("Reset", () => this.change(this.asPrinted));
  private readonly alarm = make("span", { className: "error", role: "alert" });
  private subject?: Subject;

  /** `frames` are the elements that take the reader's drags. One with an id is kept in the address. */
  constructor(
    private readonly element: HTMLElement,
    private readonly panes: Pane[],
    frames: HTMLElement[],
    readonly tool: Tool,
    private readonly workers: Workers,
    private readonly catalogue: Catalogue,
  ) {
    const labels: Label[] = panes.map(({ canvas }) => canvas.dataset.model ?? "");
    this.study = this.asPrinted = studyOf(panes[0].canvas.dataset.scene?.split("\n") ?? [], labels);
    this.pictureFrames = frames.map((frame) => new PictureFrame(frame, this));
    this.footer.append(this.alarm, this.resetter, this.link);
    this.show();
    whenNear(element, "100% 0px", (isNear) => isNear && !this.subject && this.redraw());
    if (element.id) whenVisited(element, (entries) => entries && this.change(studyIn(entries, this.asPrinted)));
  }

  add(control: Control): HTMLElement {
    this.controls.push(control);
    return control.element;
  }

  change(change: Partial<Study>): void {
    const before = this.study;
    const { words, models, pose, overlays } = (this.study = { ...before, ...change });
    this.show();
    if (this.element.id) remember(linkTo(this.element.id, entriesOf(this.study)));
    const isSameSubject = words === before.words && models === before.models && pose === before.pose;
    if (!isSameSubject || overlays !== before.overlays) this.redraw();
    if (isSameSubject) return;
    for (const { step } of this.panes) if (step) step.ariaBusy = "true";
    this.remeasure();
  }

  private show(): void {
    const { study, subject } = this;
    this.link.href = linkTo("bench", entriesOf({ ...study, models: study.models.slice(0, 2) }));
    this.resetter.hidden = linkTo("", entriesOf(study)) === linkTo("", entriesOf(this.asPrinted));
    for (const pictureFrame of this.pictureFrames) pictureFrame.showDivider(study.divider);
    if (subject) for (const control of this.controls) control.show(study, subject);
  }

  private views(): View[] {
    const { words, models, pose, overlays } = this.study;
    return models.map((model) => ({ words, model, pose, overlays }));
  }

  private readonly redraw = coalesced(async () => {
    try {
      const pictures = await Promise.all(this.views().map((view, pane) => this.workers.drawer(pane).ask("draw", view)));
      for (const [pane, { canvas }] of this.panes.entries()) {
        const { area } = canvas.dataset;
        paint(canvas, pictures[pane], area ? numbersIn(area) : undefined);
      }
      this.subject = pictures[0].subject;
      for (const pictureFrame of this.pictureFrames) pictureFrame.showLights(this.subject.lights);
      write(this.alarm, pictures.find(({ failure }) => failure)?.failure ?? "");
      this.show();
    } catch (error) {
      if (error instanceof Stopped) return this.redraw();
      write(this.alarm, (error as Error).message);
    }
  });

  private readonly remeasure = coalesced(async () => {
    for (const [pane, view] of this.views().entries()) {
      const { step } = this.panes[pane];
      if (!step) continue;
      // Drawing meets the same error, and shows it.
      const measured = await this.workers.measurer.ask("measure", view).catch(() => ({ step: null }));
      showStep(step, measured.step, this.catalogue);
    }
  }, 80);
}
