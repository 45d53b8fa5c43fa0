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

onmessage = ({ data: module }: MessageEvent<WebAssembly.Module>) => {
  const starting = Engine.start(createEngine, module);
  let queue = Promise.resolve();
  onmessage = ({ data: order }: MessageEvent<Order>) => {
    queue = queue.then(() => carryOut(starting, order));
  };
};
