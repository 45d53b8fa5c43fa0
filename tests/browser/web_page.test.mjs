// Does a reader's jobs on the web page, in Chromium, and holds what it shows to the native program.
// RETROBUMP_PAGE names the page.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { PHONE, retrobump, save, scratch, testsOn } from "./browser.mjs";

const file = scratch("retrobump.html");
copyFileSync(process.env.RETROBUMP_PAGE ?? "build/web/retrobump.html", file);
const onPage = testsOn(file);
const BENCH = { hash: "#bench" };
const chips = JSON.parse(retrobump("models", "--json")).models.filter((model) => model.chip);

/** Pictures and measures come from workers, so `check` is tried until it passes. */
async function soon(check) {
  const deadline = Date.now() + 30_000;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(100);
    }
  }
}

const pictureOn = (canvas) => canvas.evaluate((element) => element.toDataURL());
const reads = (element, pattern) => soon(async () => assert.match(await element.innerText(), pattern));
const card = (page, name) => page.getByRole("region", { name, exact: true });
const stage = (page) => page.locator(".stage canvas");
const stepIn = async (element) => Number(await element.locator("data").innerText());

/** `words` are those of a native command, without its output. */
async function shows(canvas, ...words) {
  retrobump(...words, "-o", "native.png");
  assert.ok(statSync(scratch("native.png")).size > 1500, "the picture is nearly blank");
  await soon(async () => {
    writeFileSync(scratch("canvas.png"), (await pictureOn(canvas)).split(",")[1], "base64");
    const compare = () => retrobump("diff", "native.png", "canvas.png", "--precision", "888");
    assert.doesNotThrow(compare, `the canvas is not that of: ${words.join(" ")}`);
  });
}

async function commandIn(modelCard) {
  return (await modelCard.locator("code").textContent()).split(" ").slice(1, -2);
}

/** Between two spots, each a fraction of the element's width and height. */
async function drag(page, element, from, to, button = "left") {
  await element.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await element.boundingBox();
  await page.mouse.move(x + from[0] * width, y + from[1] * height);
  await page.mouse.down({ button });
  await page.mouse.move(x + to[0] * width, y + to[1] * height, { steps: 3 });
  await page.mouse.up({ button });
}

async function drop(page, ...paths) {
  const files = paths.map((path) => [basename(path), readFileSync(path).toString("base64")]);
  const dataTransfer = await page.evaluateHandle((all) => {
    const transfer = new DataTransfer();
    for (const [name, text] of all) transfer.items.add(new File([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))], name));
    return transfer;
  }, files);
  await page.dispatchEvent("h1", "drop", { dataTransfer });
}

function written(name, contents) {
  writeFileSync(scratch(name), contents);
  return scratch(name);
}

test("the page is one file under 6 MB", () => assert.ok(statSync(file).size < 6e6));

onPage("the article has the report's words and numbers, and draws its pictures", async (page) => {
  const results = JSON.parse(retrobump("debate", "--json"));
  const text = await page.locator("main").innerText();
  const passages = [results.verdict, ...results.claims.map((claim) => claim.finding), ...results.questions.flatMap((question) => question.answer)];
  for (const passage of passages) assert.ok(text.includes(passage), passage);

  const commands = new Map();
  for (const line of await page.locator("details li").allTextContents()) commands.set(line.trim().split(" ").at(-1), line.split(" ").slice(1, -2));
  for (const [title, name] of [["The vendor's recipe", "standard"], ["Plain Gouraud shading", "level-plain"], ["Emboss, with a longer shift", "scratch-emboss-deep"]]) {
    const canvas = page.locator(`canvas[aria-label="${title}"]`).first();
    await canvas.scrollIntoViewIfNeeded();
    await shows(canvas, ...commands.get(`${name}.png`));
  }
});

onPage("the seam figure follows the light, the triangles and the recipe", async (page) => {
  const figure = page.locator("#figure");
  const first = figure.locator("figure").first();
  const follows = (...words) => {
    const { mean_step: step } = JSON.parse(retrobump("seams", "sphere", ...words, "--json"));
    return soon(async () => assert.ok(Math.abs((await stepIn(first)) - step) < 0.006));
  };
  await follows("--model", "pvr2-flat:normal=face");
  await figure.locator(".sun").first().waitFor();
  await drag(page, first.locator(".picture-frame"), [0.3, 0.3], [0.5, 0.5]);
  await follows("--model", "pvr2-flat:normal=face", "--light", "0,0,1");
  await figure.getByRole("slider", { name: "Triangles" }).fill("11");
  await follows("--model", "pvr2-flat:normal=face", "--light", "0,0,1", "--faces", "2048");
  await first.getByRole("combobox").selectOption({ label: "The vendor's translucent recipe" });
  await follows("--model", "pvr2-flat:translucent", "--light", "0,0,1", "--faces", "2048");

  await soon(() => assert.match(page.url(), /#figure\?.*faces=2048.*translucent/));
  await page.reload();
  await follows("--model", "pvr2-flat:translucent", "--light", "0,0,1", "--faces", "2048");
  await figure.getByRole("link", { name: "Open on the bench" }).click();
  await soon(async () => assert.equal(await pictureOn(stage(page).first()), await pictureOn(first.locator("canvas"))));
  await figure.getByRole("button", { name: "Reset" }).click();
  await follows("--model", "pvr2-flat:normal=face");
});

onPage("every chip gives the native bytes, in the grid and by each of its recipes", async (page) => {
  await card(page, "The subject").getByLabel("Scene").selectOption("room");
  await page.getByRole("radio", { name: "All chips" }).check();
  await soon(async () => assert.equal(await stage(page).count(), chips.length));
  for (const [cell, { name }] of chips.entries())
    await shows(stage(page).nth(cell), "render", "room", "--model", name, "--size", "320x240");

  await page.getByRole("radio", { name: "One model" }).check();
  await card(page, "The subject").getByLabel("Scene").selectOption("marble");
  await card(page, "The subject").getByLabel("Size").selectOption("320x240");
  for (const { name, recipes } of chips) {
    await card(page, "The model").getByLabel("Model", { exact: true }).selectOption(name);
    await soon(async () => assert.ok((await commandIn(card(page, "The model"))).includes(name)));
    for (const recipe of recipes) {
      await card(page, "The model").getByLabel("Recipe").selectOption(recipe.name);
      await shows(stage(page), "render", "marble", "--model", name, "--recipe", recipe.name, "--size", "320x240");
    }
  }
}, BENCH);

onPage("a link shows the same view, and the command and the saved files draw it", async (page) => {
  const right = card(page, "Right");
  await right.getByLabel("Model", { exact: true }).selectOption("g400");
  await reads(right, /Matrox G400:/);
  await right.getByText("Switches").click();
  await right.getByLabel("matrix", { exact: true }).selectOption("transposed");
  await drag(page, page.locator(".stage .picture-frame"), [0.2, 0.5], [0.8, 0.3]);
  await drag(page, page.locator(".stage .picture-frame"), [0.2, 0.5], [0.35, 0.6], "right");
  await drag(page, page.locator(".stage .knob"), [0.5, 0.5], [-2, 0.5]);
  await soon(() => assert.match(page.url(), /g400:matrix=transposed&lights=.*orbit=.*divider=0\.3/));
  const before = await pictureOn(stage(page).nth(1));
  await page.reload();
  await soon(async () => assert.equal(await pictureOn(stage(page).nth(1)), before));
  assert.match(await stage(page).nth(1).evaluate((canvas) => getComputedStyle(canvas).clipPath), / 3\d(\.\d+)?%/);

  await shows(stage(page).nth(1), ...(await commandIn(right)));
  const saved = (kind) => save(page, right.getByRole("button", { name: `Save the ${kind}` }));
  assert.deepEqual(await saved("picture"), ["sphere-g400.png", readFileSync(scratch("native.png"))]);
  await shows(stage(page).nth(1), "replay", written(...(await saved("trace"))));
  const scene = written(...(await saved("scene")));
  await shows(stage(page).nth(1), "render", scene);
  await drop(page, scene);
  await card(page, "The model").waitFor();
  assert.equal(await pictureOn(stage(page)), before);
}, BENCH);

onPage("the keys move the light, the camera, the divider and a pixel, whose history has grades", async (page) => {
  const pictureFrame = page.locator(".stage .picture-frame");
  const moves = async (key, pattern, element = pictureFrame) => {
    await element.press(key);
    await soon(() => assert.match(page.url(), pattern));
  };
  await moves("ArrowRight", /lights=/);
  await moves("Shift+ArrowLeft", /divider=0\.4/, pictureFrame.getByRole("slider"));
  await moves("+", /zoom=1/);
  await page.getByRole("radio", { name: "Light" }).press("ArrowRight");
  await moves("ArrowUp", /orbit=0,0\.05/);
  await page.getByRole("radio", { name: "Orbit" }).press("ArrowRight");
  await moves("Shift+ArrowLeft", /pixel=310,240/);

  const { final } = JSON.parse(retrobump("inspect", ...(await commandIn(card(page, "Left"))).slice(1), "--pixel", "310,240", "--json"));
  await reads(page.locator(".history"), new RegExp(`blue: ${final.join(" ")}[^]*bump silicon`));
  const lens = await page.locator(".lenses canvas").first().evaluate((canvas) => [...canvas.getContext("2d").getImageData(10, 7, 1, 1).data]);
  assert.deepEqual(lens, [...final, 255]);
  await page.locator(".lenses button").nth(1).press("Enter");
  await reads(page.locator(".history"), /light_interpolation assumed/);
}, BENCH);

onPage("a mesh opens with its maps, its name stays text and at home, and a bad file keeps the picture", async (page) => {
  const name = "<img src=x onerror=alert(1)> é.obj";
  const mesh = written(name, readFileSync("demos/pyramid.obj", "utf8").replace(/^f /m, "mtllib paint.mtl\nusemtl paint\nf "));
  copyFileSync("tests/cases/leather.png", scratch("leather.png"));
  await drop(page, scratch("leather.png"), mesh, written("paint.mtl", "newmtl paint\nmap_Kd leather.png\n"));
  await shows(stage(page).first(), "render", mesh, "--model", "pvr2-flat");
  await page.locator("input[type=file]").setInputFiles("tests/cases/hill.png");
  const withHill = ["render", mesh, "--model", "pvr2-flat", "--height-map", resolve("tests/cases/hill.png")];
  await shows(stage(page).first(), ...withHill);
  assert.equal(await card(page, "The subject").getByLabel("Scene").locator(":checked").textContent(), name);

  for (const bad of ["<b>bad.obj", "hill.png", "notes.txt"]) {
    await drop(page, written(bad, "f 1 2 3\n"));
    await reads(page.locator("#bench .error"), new RegExp(`^${bad}`));
  }
  await card(page, "Right").getByLabel("Model", { exact: true }).selectOption("voodoo");
  await shows(stage(page).nth(1), ...withHill.with(3, "voodoo"));
  assert.equal(await page.locator("#bench :is(img, .error b)").count(), 0);
  await page.getByRole("button", { name: "Copy link" }).click();
  await reads(page.getByRole("status"), /Your files are not in it/);
  assert.match(page.url(), /\.html#bench$/);
});

onPage("files that are dropped one by one while the page is still starting are all drawn", async (page) => {
  const [mesh, map] = [resolve("demos/pyramid.obj"), resolve("tests/cases/hill.png")];
  await drop(page, mesh);
  await drop(page, map);
  await page.evaluate(() => dispatchEvent(new Event("compile")));
  await shows(stage(page).first(), "render", mesh, "--model", "pvr2-flat", "--height-map", map);
}, {
  prepare: () => {
    const { compile } = WebAssembly;
    const allowed = new Promise((allow) => addEventListener("compile", allow));
    WebAssembly.compile = (bytes) => allowed.then(() => compile(bytes));
  },
});

onPage("a browser that refuses the engine says so, also to one who drops a file", async (page) => {
  await reads(page.locator("#apology:visible"), /cannot draw the pictures.*no SIMD here/);
  await drop(page, "demos/pyramid.obj");
  await reads(page.locator("#bench .error"), /no SIMD here/);
}, {
  prepare: () => {
    WebAssembly.compile = () => Promise.reject(new Error("no SIMD here"));
  },
});

onPage("an emulator's screenshot on its trace gives the difference and the diagnosis", async (page) => {
  retrobump("render", "water", "--model", "g400:water", "--size", "160x120", "--trace", "pool.trace", "-o", "ours.png");
  retrobump("replay", "pool.trace", "--set", "channels=vu", "-o", "theirs.png");
  await drop(page, scratch("pool.trace"));
  await shows(stage(page), "replay", "pool.trace");
  await drop(page, "tests/cases/hill.png");
  await reads(page.locator("#bench .error"), /the trace draws 160x120/);
  await drop(page, scratch("theirs.png"));
  await reads(page.locator(".findings"), /pixels differ[^]*explain all[^]*channels=vu/);
  await page.getByRole("button", { name: "Draw with these faults" }).click();
  await reads(page.locator(".findings"), /No pixel differs/);
}, BENCH);

onPage("a recording and a Dreamcast dump open, and a built-in scene draws by the recipe that suits it", async (page) => {
  const recording = resolve("tests/vectors/voodoo-streams/glide2-torus.trace.gz");
  await drop(page, recording);
  await shows(stage(page), "replay", recording);
  await page.getByRole("slider", { name: "Frame" }).press("ArrowLeft");
  const { frame } = JSON.parse(retrobump("replay", recording, "-o", "last.png", "--json"));
  await shows(stage(page), "replay", recording, "--frame", String(frame - 1));

  const dump = resolve("tests/vectors/pvr2-dumps/autosort_1.pvrdmp");
  await drop(page, dump);
  await shows(stage(page), "replay", dump);
  for (const [scene, model] of [["pool", "g400"], ["corridor", "geforce2"]]) {
    await card(page, "The subject").getByLabel("Scene").selectOption(scene);
    await card(page, "Left").getByLabel("Model", { exact: true }).selectOption(model);
    await shows(stage(page).first(), "render", scene, "--model", model);
  }
}, BENCH);

onPage("long work leaves the page alive and can be stopped, and a wrong link says so", async (page) => {
  await shows(stage(page).first(), "render", "sphere", "--model", "pvr2-flat");
  assert.match(await page.locator("#bench .error").innerText(), /sphear.*sphere/);
  await page.evaluate(() => (location.hash = "#bench?scene=torus&faces=2000000&models=displacement,blinn&size=4096x4096"));
  await page.getByRole("button", { name: "Stop" }).click();
  await reads(page.getByRole("status"), /Stopped/);
  await card(page, "Left").getByLabel("Model", { exact: true }).selectOption("geforce2");
  await shows(stage(page).first(), "render", "sphere", "--model", "geforce2");
}, { hash: "#bench?scene=sphear" });

onPage("on a phone nothing runs off the side, and a finger moves the light and picks a pixel", async (page) => {
  const touch = await page.context().newCDPSession(page);
  const swipe = async (element, [right, down]) => {
    const { x, y, width, height } = await element.boundingBox();
    for (const step of [0, 1, 2, 3, 4]) {
      const touchPoints = [{ x: x + width / 2 + (right * step) / 4, y: y + height / 2 + (down * step) / 4 }];
      await touch.send("Input.dispatchTouchEvent", { type: step === 0 ? "touchStart" : "touchMove", touchPoints });
    }
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  await swipe(page.locator("#figure .sun").first(), [0, 60]);
  await soon(() => assert.match(page.url(), /#figure.*lights=-0\.\d+,-/));
  assert.equal(await page.evaluate(() => scrollY), 0);
  await swipe(page.locator("#figure .picture-frame").last(), [0, -120]);
  await soon(async () => assert.ok((await page.evaluate(() => scrollY)) > 50));

  // A tap that lands while the page still glides only stops it.
  await soon(async () => {
    const before = await page.evaluate(() => scrollY);
    await page.waitForTimeout(500);
    assert.equal(await page.evaluate(() => scrollY), before);
  });
  await soon(async () => {
    await page.getByRole("link", { name: "The bench", exact: true }).tap();
    await page.locator(".stage .picture-frame").waitFor({ timeout: 3000 });
  });
  await page.locator(".stage .picture-frame").tap({ position: { x: 120, y: 120 } });
  await reads(page.locator(".history"), /Frame buffer/);
  await page.getByText("Switches").first().tap();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
}, PHONE);
