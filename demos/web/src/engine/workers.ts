// All drawing and measuring is done in workers, so that the page never waits for it.
import type { Answer, Job, Order, Question, Reply, ReaderFiles } from "./protocol";

/** The reader has given up on a job. */
export class Stopped extends Error {}

interface Waiter {
  resolve(answer: never): void;
  reject(error: Error): void;
}

/** One worker, which starts when it is first asked, and again after it has stopped. */
export class EngineWorker {
  private worker?: Worker;
  private readerFiles?: ReaderFiles;
  private readonly waiters: Waiter[] = [];

  constructor(
    private readonly script: string,
    private readonly module: Promise<WebAssembly.Module>,
  ) {}

  /** A job that reads the reader's files comes with them. */
  ask<J extends Job>(job: J, question: Question<J>, readerFiles?: ReaderFiles): Promise<Answer<J>> {
    return new Promise((resolve, reject) => {
      const order: Order = { job, question };
      if (readerFiles?.size && readerFiles !== this.readerFiles) order.readerFiles = this.readerFiles = readerFiles;
      (this.worker ??= this.start()).postMessage(order);
      this.waiters.push({ resolve, reject });
    });
  }

  /** Gives up whatever it is doing, and its memory. */
  stop(reason: Error = new Stopped()): void {
    this.worker?.terminate();
    this.worker = this.readerFiles = undefined;
    for (const waiter of this.waiters.splice(0)) waiter.reject(reason);
  }

  private start(): Worker {
    const worker = new Worker(this.script);
    const fail = (cause: string) => this.stop(new Error(`the drawing stopped (${cause}); try a smaller file`));
    worker.onerror = (event) => fail(event.message);
    worker.onmessage = ({ data: reply }: MessageEvent<Reply>) => {
      if (worker !== this.worker) return;
      if ("answer" in reply) this.waiters.shift()?.resolve(reply.answer as never);
      else if (reply.isFatal) fail(reply.error);
      else this.waiters.shift()?.reject(new Error(reply.error));
    };
    this.module.then((module) => worker.postMessage(module)).catch((error: Error) => this.stop(error));
    return worker;
  }
}

export class Workers {
  /** For seams and histories, which may lag behind the pictures. */
  readonly measurer: EngineWorker;
  /** For diagnoses and files, which may take many seconds. */
  readonly background: EngineWorker;
  private readonly drawers: EngineWorker[];

  /** They take jobs at once, and do them when the module is ready. */
  constructor(script: string, module: Promise<WebAssembly.Module>) {
    const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    const make = () => new EngineWorker(address, module);
    this.measurer = make();
    this.background = make();
    this.drawers = Array.from({ length: navigator.hardwareConcurrency >= 6 ? 4 : 2 }, make);
  }

  /** A pane keeps its drawer, which keeps the maps that it has converted for that pane's model. */
  drawer(pane: number): EngineWorker {
    return this.drawers[pane % this.drawers.length];
  }

  stop(): void {
    for (const worker of [this.measurer, this.background, ...this.drawers]) worker.stop();
  }
}
