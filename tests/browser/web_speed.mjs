// node tests/browser/web_speed.mjs [PAGE]: times the web page in Chromium. It is no test.
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { launchChromium } from "./chromium.mjs";

const RUNS = 3;
const SECONDS = 3;
const address = pathToFileURL(resolve(process.argv[2] ?? "build/web/retrobump.html")).href;
const browser = await launchChromium();

/** Notes the time of each screen refresh that follows a new picture in a canvas of `selector`. */
async function watch(selector, hash = "") {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.addInitScript((wanted) => {
    const { putImageData } = CanvasRenderingContext2D.prototype;
    const shown = (window.shown = new Set());
    CanvasRenderingContext2D.prototype.putImageData = function (...values) {
      putImageData.apply(this, values);
      if (this.canvas.matches(wanted)) requestAnimationFrame((time) => shown.add(time));
    };
  }, selector);
  await page.goto(address + hash);
  await page.waitForFunction(() => window.shown.size > 0, null, { polling: 100 });
  return page;
}

for (let run = 0; run < RUNS; ++run) {
  const page = await watch("#figure canvas");
  console.log(`first pictures after ${Math.round(await page.evaluate(() => Math.min(...window.shown)))} ms`);
  await page.close();
}

const page = await watch(".stage canvas", "#bench");
await page.getByRole("button", { name: "Animate" }).click();
for (let run = 0; run < RUNS; ++run) {
  await page.evaluate(() => window.shown.clear());
  await page.waitForTimeout(1000 * SECONDS);
  const times = await page.evaluate(() => [...window.shown]);
  console.log(`${Math.round((1000 * (times.length - 1)) / (times.at(-1) - times[0]))} frames a second in the wipe`);
}
await browser.close();
