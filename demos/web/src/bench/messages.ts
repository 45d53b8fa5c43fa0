// Errors, remarks, and the sign of long work.
import { part, write } from "../parts/dom";
import { plainly } from "../parts/study";

/** In milliseconds. Shorter work goes unannounced. */
const PATIENCE = 500;

export class Messages {
  private readonly alert: HTMLElement;
  private readonly status: HTMLElement;
  private readonly busy: HTMLElement;
  private longJobs = 0;

  constructor(bench: HTMLElement, stop: () => void) {
    this.alert = part(bench, "[role=alert]", HTMLElement);
    this.status = part(bench, "[role=status]", HTMLElement);
    this.busy = part(bench, ".busy", HTMLElement);
    part(this.busy, "button", HTMLElement).onclick = stop;
  }

  complain(text: string): void {
    write(this.alert, plainly(text));
  }

  tell(text: string): void {
    write(this.status, plainly(text));
  }

  clear(): void {
    this.complain("");
    this.tell("");
  }

  async during<Result>(doing: string, work: Promise<Result>): Promise<Result> {
    let isLong = false;
    const timer = setTimeout(() => {
      isLong = true;
      write(part(this.busy, "span", HTMLElement), `${doing}…`);
      this.busy.hidden = ++this.longJobs === 0;
    }, PATIENCE);
    try {
      return await work;
    } finally {
      clearTimeout(timer);
      if (isLong) this.busy.hidden = --this.longJobs === 0;
    }
  }
}
