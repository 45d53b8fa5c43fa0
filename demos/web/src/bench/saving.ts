import { type FileKind, FOLDER, type View } from "../engine/protocol";
import { make } from "../parts/dom";
import { modelIn } from "../parts/study";
import type { PanelHost } from "./panel";

const EXTENSIONS: Record<FileKind, string> = { picture: "png", trace: "trace", scene: "toml", report: "html" };

/** Hands the reader the very file that the command line would write. */
export function save(host: PanelHost, kind: FileKind, view: View): Promise<void> {
  return host.attempt(`Making the ${kind}`, async () => {
    const question = { ...view, overlays: {}, kind, folder: FOLDER };
    const { bytes } = await host.workers.background.ask("save", question, host.study.readerFiles);
    const stem = view.words[0].replace(/^.*\//, "").replace(/\..*$/, "");
    const href = URL.createObjectURL(new Blob([bytes]));
    make("a", { href, download: `${stem}-${kind === "report" ? "debate" : modelIn(view.model)}.${EXTENSIONS[kind]}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}
