// Starts the workers, and hands the article and the bench to them.
import { enliven } from "./article/article";
import { Bench } from "./bench/bench";
import type { Catalogue } from "./engine/protocol";
import { Workers } from "./engine/workers";
import { part } from "./parts/dom";

function carried(id: string): string {
  return part(document, `#${id}`, HTMLScriptElement).text;
}

async function start(): Promise<void> {
  const catalogue: Catalogue = JSON.parse(carried("catalogue"));
  const workers = await Workers.start(carried("worker"), carried("module"));
  enliven(part(document, "main", HTMLElement), workers, catalogue);
  new Bench(part(document, "#bench", HTMLElement), workers, catalogue).start();
}

start().catch((error: Error) => {
  const apology = part(document, "#apology", HTMLElement);
  apology.append(` (${error.message})`);
  apology.hidden = false;
});
