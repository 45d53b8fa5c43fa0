// What the tests in Chromium share. RETROBUMP names the native program.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launchChromium } from "./chromium.mjs";

export const PHONE = { viewport: { width: 360, height: 720 }, hasTouch: true };

const program = resolve(process.env.RETROBUMP ?? "build/retrobump");
const folder = mkdtempSync(join(tmpdir(), "retrobump-page-"));
const browser = await launchChromium();

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** A path in the folder in which `retrobump` runs. */
export const scratch = (...names) => join(folder, ...names);

export const retrobump = (...words) => execFileSync(program, words, { cwd: folder, encoding: "utf8", stdio: "pipe" });

/**
 * Gives a function that declares tests. Each has a fresh page, which must raise no error and ask for no other file.
 * `prepare` runs in that page before the page's own script.
 */
export function testsOn(file) {
  const address = pathToFileURL(file).href;
  return (name, job, { hash = "", prepare, ...options } = {}) =>
    test(name, async () => {
      const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
      const faults = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      page.on("request", (request) => request.url() === address || /^(blob|data):/.test(request.url()) || faults.push(request.url()));
      try {
        if (prepare) await page.addInitScript(prepare);
        await page.goto(address + hash);
        await job(page);
        assert.deepEqual(faults, []);
      } finally {
        await page.close();
      }
    });
}

/** Gives the name and the bytes of the file that a click saves. */
export async function save(page, link) {
  const [download] = await Promise.all([page.waitForEvent("download"), link.click()]);
  return [download.suggestedFilename(), readFileSync(await download.path())];
}
