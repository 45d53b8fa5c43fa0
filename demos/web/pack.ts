// pack TEMPLATE PAGE NOTICE...: runs the debate, and puts it into one file with all else that the page needs.
// The engine and the bundles are in the working folder.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, resolve } from "node:path";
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

function notice(path: string): string {
  const name = basename(path.replace(/\/copyright$/, ""), ".txt");
  return `<h3>${name}</h3><pre>${text(path).replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</pre>`;
}

async function pack([template, page, ...notices]: string[]): Promise<void> {
  const module = readFileSync("engine.wasm");
  const engine = await Engine.start(createRequire(resolve("engine.js"))("./engine.js"), new WebAssembly.Module(module));
  const main = script(text("main.js"));
  const pieces: Record<string, string> = {
    style: text("style.css"),
    article: engine.ask("article", { words: ["sphere"] }).html,
    notices: notices.map(notice).join("\n"),
    catalogue: JSON.stringify(engine.ask("catalogue", {})).replaceAll("<", "\\u003c"),
    worker: script(`${text("engine.js")}\n${text("worker.js")}`),
    module: gzipSync(module, { level: 9 }).toString("base64"),
    script: main,
    hash: `sha256-${createHash("sha256").update(main).digest("base64")}`,
  };
  writeFileSync(page, text(template).replace(/\{(\w+)\}/g, (_, name: string) => pieces[name]));
}

void pack(process.argv.slice(2));
