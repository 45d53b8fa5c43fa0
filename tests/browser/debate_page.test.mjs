// Does a reader's jobs on the debate's report, in Chromium.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { PHONE, retrobump, save, scratch, testsOn } from "./browser.mjs";

const report = (name) => readFileSync(scratch("report", name));
retrobump("debate", "--size", "320x240", "-o", "report");
// The page must work when it is sent on without the files beside it.
copyFileSync(scratch("report", "index.html"), scratch("alone.html"));
const onPage = testsOn(scratch("alone.html"));

onPage("a newcomer meets the men and the terms before the verdict", async (page) => {
  const text = await page.locator("main").innerText();
  const verdict = text.indexOf(JSON.parse(report("results.json")).verdict);
  assert.ok(verdict > 0);
  for (const words of ["Gary McTaggart", "Kristof Beets", "light word:", "no circuit for bumps", "It is no real chip"])
    assert.ok(text.slice(0, verdict).includes(words), words);
  assert.equal(await page.locator(".row").first().locator("figure").count(), 4);
  assert.equal(await page.locator(".claim .mark").count(), 7);
  assert.equal(await page.locator(".question h3 + p").count(), await page.locator(".question").count());
});

onPage("every picture loads", async (page) => {
  const widths = await page.locator("main img").evaluateAll((all) => all.map((image) => image.naturalWidth));
  assert.ok(widths.length > 30 && widths.every((width) => width > 0));
});

onPage("a figure enlarges to sharp pixels, and saves under its own name", async (page) => {
  const figure = page.locator("figure").nth(1);
  const expected = ["standard.png", report("standard.png")];
  assert.deepEqual(await save(page, figure.getByText("Save")), expected);

  await figure.getByRole("button").press("Enter");
  const large = page.locator("dialog img");
  assert.equal((await large.boundingBox()).width, 3 * 320);
  assert.equal(await large.evaluate((image) => getComputedStyle(image).imageRendering), "pixelated");
  assert.match(await page.locator("dialog code").innerText(), /--recipe standard -o standard\.png$/);
  assert.deepEqual(await save(page, page.locator("dialog").getByText("Save")), expected);
  await page.keyboard.press("Escape");
  assert.equal(await large.isVisible(), false);
});

onPage("each plot has its numbers, its source and its command beside it", async (page) => {
  const plots = JSON.parse(report("results.json")).plots;
  assert.equal(await page.locator(".plot").count(), Object.keys(plots).length);
  for (const [name, { y, titles }] of Object.entries(plots)) {
    const plot = page.locator(".plot", { hasText: `${name}.svg` });
    assert.match(await plot.innerText(), /Source: .+ retrobump debate .* -o /);
    for (const [key, values] of Object.entries(y)) {
      assert.equal(await plot.locator("svg").getByText(titles[key], { exact: true }).count(), 1);
      const cells = await plot.locator("tr", { hasText: titles[key] }).locator("td").allInnerTexts();
      values.forEach((value, i) => assert.ok(Math.abs(value - cells[i]) < 0.006, `${name} ${key}`));
    }
  }
  const link = page.getByRole("link", { name: "seam-by-light.svg" });
  assert.deepEqual(await save(page, link), ["seam-by-light.svg", report("seam-by-light.svg")]);
});

onPage("the wipe is labelled, and follows a drag on the picture and the keys", async (page) => {
  const wipe = page.locator(".wipe");
  const divider = () => wipe.locator("img + img").evaluate((image) => getComputedStyle(image).clipPath);
  assert.match(await wipe.innerText(), /One normal for each face\s+Beets's interpolation \(no such chip is known\)/);
  await wipe.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await wipe.boundingBox();
  await page.mouse.move(x + 0.7 * width, y + height / 2);
  assert.match(await divider(), / 50%/);
  await page.mouse.down();
  await page.mouse.move(x + 0.2 * width, y + height / 2);
  await page.mouse.up();
  assert.match(await divider(), / 20%/);
  await page.keyboard.press("ArrowRight");
  assert.match(await divider(), / 21%/);
});

onPage(
  "nothing runs off the side of a phone",
  async (page) => {
    await page.getByText("The command for each picture").tap();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  },
  PHONE,
);
