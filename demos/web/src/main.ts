// Starts the workers, and hands the article and the bench to them.
import { enliven } from "./article/article";
import { Bench } from "./bench/bench";
import type { Catalogue } from "./engine/protocol";
import { Workers } from "./engine/workers";
import { part } from "./parts/dom";

function carried(id: string): string {
  return part(document, `#${id}`, HTMLScriptElement).text;
}

/** The module is gzipped and in base 64. It is most of the file, so it follows this script. */
async function compileModule(): Promise<WebAssembly.Module> {
  await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  const { body } = await fetch(`data:;base64,${carried("module")}`);
  return WebAssembly.compile(await new Response(body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

// The page listens before the module is ready, or a file that is dropped meanwhile would be lost.
async function start(): Promise<void> {
  const catalogue: Catalogue = JSON.parse(carried("catalogue"));
  const module = compileModule();
  const workers = new Workers(carried("worker"), module);
  enliven(part(document, "main", HTMLElement), workers, catalogue);
  new Bench(part(document, "#bench", HTMLElement), workers, catalogue).start();
  await module;
}

start().catch((error: Error) => {
  const apology = part(document, "#apology", HTMLElement);
  apology.append(` (${error.message})`);
  apology.hidden = false;
});
