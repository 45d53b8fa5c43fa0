// Files that are chosen, or dropped anywhere on the page. They go no further than its workers.
import { FOLDER } from "../engine/protocol";
import { part } from "../parts/dom";
import type { Desk } from "./panel";
import { viewsOf, withOpened } from "./state";

async function open(desk: Desk, files: File[]): Promise<void> {
  // Copies, since a browser refuses to read a file again once it has changed on the disk.
  const dropped = new Map<string, Blob>();
  for (const file of files) {
    const bytes = await file.arrayBuffer().catch(() => {
      throw new Error(`${file.name}: it cannot be read; if it is a folder, drop the files that are in it`);
    });
    dropped.set(FOLDER + file.name, new Blob([bytes]));
  }
  const all = new Map([...desk.study.shelf, ...dropped]);
  const opened = await desk.crew.painter(0).ask("open", { words: desk.study.words, files: [...dropped.keys()] }, all);
  const shelf = opened.standsAlone && all.size > dropped.size ? dropped : all;
  desk.change(withOpened(desk.study, opened, shelf, desk.usual));
  desk.tell(opened.notes.join("\n"));

  const path = opened.screenshot;
  if (!path) return;
  const state = desk.study;
  const diagnosis = await desk.crew.clerk.ask("diagnose", { ...viewsOf(state)[0], screenshot: path }, shelf);
  if (desk.study.shelf === shelf && desk.study.frame === state.frame)
    desk.change({ screenshot: { path, diagnosis }, layout: "difference" });
}

export function acceptFiles(bench: HTMLElement, desk: Desk): void {
  const input = part(bench, "input[type=file]", HTMLInputElement);
  part(bench, ".open", HTMLElement).onclick = () => input.click();
  input.onchange = () => {
    const files = [...(input.files ?? [])];
    input.value = ""; // so that the same file can be chosen again
    if (files.length > 0) void desk.attempt("Opening", () => open(desk, files));
  };

  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") ?? false;
  const invite = (isOn: boolean) => document.body.classList.toggle("dropping", isOn);
  addEventListener("dragover", (event) => invite(hasFiles(event)) && event.preventDefault());
  addEventListener("dragleave", () => invite(false));
  addEventListener("drop", (event) => {
    if (!event.dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    invite(false);
    const files = [...event.dataTransfer.files];
    bench.scrollIntoView();
    void desk.attempt("Opening", () => open(desk, files));
  });
}
