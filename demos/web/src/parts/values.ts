// Small functions of numbers, text and time.

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

/** To as many digits as an address holds, so that a link gives the very same pixels. */
export function rounded(value: number): number {
  return Math.round(value * 1000) / 1000;
}

export function counted(count: number, thing: string, things = `${thing}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? thing : things}`;
}

/**
 * A function that starts `work`, which must not fail. Calls that come while it runs make it run once
 * more, `rest` milliseconds after it ends, so a slow picture never builds up a queue.
 */
export function coalesced(work: () => Promise<void>, rest = 0): () => void {
  let isRunning = false;
  let isWanted = false;
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    while (isWanted) {
      isWanted = false;
      await work();
      if (rest > 0) await new Promise((resolve) => setTimeout(resolve, rest));
    }
    isRunning = false;
  };
}
