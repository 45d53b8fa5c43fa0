// Files that are chosen, or dropped anywhere on the page. They go no further than its workers.
import { FOLDER } from "../engine/protocol";
import { part } from "../parts/dom";
import type { Desk } from "./panel";
import { viewsOf, withOpened } from "./state";

type Named = readonly [name: string, file: File];

/** A folder gives all that is under it, but for hidden files. */
async function filesIn(entry: FileSystemEntry): Promise<Named[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: Named[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files;
    for (const inner of batch) if (!inner.name.startsWith(".")) files.push(...(await filesIn(inner)));
  }
}

/** The items last only as long as their event, so nothing is awaited before all are asked for. */
async function filesDropped({ items }: DataTransfer): Promise<Named[]> {
  const lists = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesIn(entry) : file ? [[file.name, file] as const] : [];
  });
  return (await Promise.all(lists)).flat();
}

async function open(desk: Desk, files: Named[]): Promise<void> {
  // Copies, since a browser refuses to read a file again once it has changed on the disk.
  const dropped = new Map<string, Blob>();
  for (const [name, file] of files) dropped.set(FOLDER + name, new Blob([await file.arrayBuffer()]));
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
    const files = [...(input.files ?? [])].map((file): Named => [file.name, file]);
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
    const files = filesDropped(event.dataTransfer);
    bench.scrollIntoView();
    void desk.attempt("Opening", async () => open(desk, await files));
  });
}
