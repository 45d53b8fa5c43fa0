// The library as WebAssembly, on the thread that calls it.
import { type Answer, FOLDER, type Job, type Question, type ReaderFiles } from "./protocol";

interface Exports {
  HEAPU8: Uint8Array<ArrayBuffer>;
  FS: {
    mkdirTree(path: string): void;
    writeFile(path: string, bytes: Uint8Array): void;
    unlink(path: string): void;
  };
  ccall(name: "engine_answer", result: "string", types: ["string"], values: [string]): string;
  _engine_bytes(): number;
  _engine_byte_count(): number;
}

/** What Emscripten's script defines. */
export type CreateEngine = (settings: {
  instantiateWasm(imports: WebAssembly.Imports, use: (instance: WebAssembly.Instance) => void): void;
}) => Promise<Exports>;

/** The engine said no, and is none the worse for it. */
export class Refusal extends Error {}

export class Engine {
  private paths: string[] = [];

  private constructor(private readonly exports: Exports) {}

  static start(create: CreateEngine, module: WebAssembly.Module): Promise<Engine> {
    return new Promise((resolve, reject) => {
      create({
        instantiateWasm: (imports, use) => void WebAssembly.instantiate(module, imports).then(use, reject),
      }).then((exports) => resolve(new Engine(exports)), reject);
    });
  }

  ask<J extends Job>(job: J, question: Question<J>): Answer<J> {
    const { exports } = this;
    const request = JSON.stringify({ ...question, job });
    const answer = JSON.parse(exports.ccall("engine_answer", "string", ["string"], [request]));
    if ("error" in answer) throw new Refusal(answer.error);
    const start = exports._engine_bytes();
    return { ...answer, bytes: exports.HEAPU8.buffer.slice(start, start + exports._engine_byte_count()) };
  }

  async replaceFiles(readerFiles: ReaderFiles): Promise<void> {
    const { FS } = this.exports;
    this.ask("forget", {});
    for (const path of this.paths.splice(0)) FS.unlink(path);
    FS.mkdirTree(FOLDER);
    for (const [path, blob] of readerFiles) {
      FS.writeFile(path, new Uint8Array(await blob.arrayBuffer()));
      this.paths.push(path);
    }
  }
}
