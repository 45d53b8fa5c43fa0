// Files that are chosen, or dropped anywhere on the page. They go no further than its workers.
import { FOLDER, type Opened } from "../engine/protocol";
import { part } from "../parts/dom";
import type { PanelHost } from "./panel";
import { viewsOf, withOpened } from "./state";

async function open(host: PanelHost, files: File[]): Promise<Opened> {
  // Copies, since a browser refuses to read a file again once it has changed on the disk.
  const dropped = new Map<string, Blob>();
  for (const file of files) {
    const bytes = await file.arrayBuffer().catch(() => {
      throw new Error(`${file.name}: it cannot be read; if it is a folder, drop the files that are in it`);
    });
    dropped.set(FOLDER + file.name, new Blob([bytes]));
  }
  const all = new Map([...host.study.readerFiles, ...dropped]);
  const opened = await host.workers.drawer(0).ask("open", { words: host.study.words, files: [...dropped.keys()] }, all);
  const readerFiles = opened.standsAlone && all.size > dropped.size ? dropped : all;
  host.change(withOpened(host.study, opened, readerFiles, host.usual));
  host.tell(opened.notes.join("\n"));
  return opened;
}

async function diagnose(host: PanelHost, path: string): Promise<void> {
  const state = host.study;
  const { readerFiles } = state;
  const diagnosis = await host.workers.background.ask("diagnose", { ...viewsOf(state)[0], screenshot: path }, readerFiles);
  if (host.study.readerFiles === readerFiles && host.study.frame === state.frame)
    host.change({ screenshot: { path, diagnosis }, layout: "difference" });
}

export function acceptFiles(bench: HTMLElement, host: PanelHost): void {
  // Files add to those that came before them, so they wait until those have opened or failed.
  let earlier: Promise<unknown> = Promise.resolve();
  const openInTurn = (files: File[]) =>
    host.attempt("Opening", async () => {
      const opening = earlier.then(() => open(host, files));
      earlier = Promise.allSettled([opening]);
      const { screenshot } = await opening;
      if (screenshot) await diagnose(host, screenshot);
    });

  const input = part(bench, "input[type=file]", HTMLInputElement);
  part(bench, ".open", HTMLElement).onclick = () => input.click();
  input.onchange = () => {
    const files = [...(input.files ?? [])];
    input.value = ""; // so that the same file can be chosen again
    if (files.length > 0) void openInTurn(files);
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
    void openInTurn(files);
  });
}
