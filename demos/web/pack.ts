// pack TEMPLATE PAGE: runs the debate, and puts it into one file with all else that the page needs.
// The engine and the bundles are in the working folder.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { Engine } from "./src/engine/module";

function text(path: string): string {
  return readFileSync(path, "utf8");
}

/** HTML would take these for the end of the element, or lose that end. */
function script(source: string): string {
  if (/<\/script|<!--/i.test(source)) throw new Error("a script holds markup that would end it");
  return source;
}

async function pack(template: string, page: string): Promise<void> {
  const module = readFileSync("engine.wasm");
  const engine = await Engine.start(createRequire(resolve("engine.js"))("./engine.js"), new WebAssembly.Module(module));
  const main = script(text("main.js"));
  const pieces: Record<string, string> = {
    style: text("style.css"),
    article: engine.ask("article", { words: ["sphere"] }).html,
    catalogue: JSON.stringify(engine.ask("catalogue", {})).replaceAll("<", "\\u003c"),
    worker: script(`${text("engine.js")}\n${text("worker.js")}`),
    module: gzipSync(module, { level: 9 }).toString("base64"),
    script: main,
    hash: `sha256-${createHash("sha256").update(main).digest("base64")}`,
  };
  writeFileSync(page, text(template).replace(/\{(\w+)\}/g, (_, name: string) => pieces[name]));
}

void pack(process.argv[2], process.argv[3]);
