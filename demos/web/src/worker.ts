// The script of each worker, which follows Emscripten's.
import { type CreateEngine, Engine, Refusal } from "./engine/module";
import type { Order, Reply } from "./engine/protocol";

declare const createEngine: CreateEngine;

function reply(message: Reply, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}

async function carryOut(starting: Promise<Engine>, { job, question, readerFiles }: Order): Promise<void> {
  try {
    const engine = await starting;
    if (readerFiles) await engine.replaceFiles(readerFiles);
    const answer = engine.ask(job, question);
    reply({ answer }, "bytes" in answer ? [answer.bytes] : []);
  } catch (error) {
    reply({ error: error instanceof Error ? error.message : "a file could not be kept", isFatal: !(error instanceof Refusal) });
  }
}

// Orders may come before the module, and then wait for it.
const starting = new Promise<Engine>((resolve) => {
  let queue = Promise.resolve();
  onmessage = ({ data }: MessageEvent<WebAssembly.Module | Order>) => {
    if (data instanceof WebAssembly.Module) resolve(Engine.start(createEngine, data));
    else queue = queue.then(() => carryOut(starting, data));
  };
});
