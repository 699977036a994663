// Opens the exports of made-up input in Chromium, and in speedscope's own importer.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { browser, cli, folder } from "./browser.js";

/**
 * A profile as speedscope saves it.
 * @typedef {object} Profile
 * @property {string} name
 * @property {number[]} weights
 */

const SPEEDSCOPE = new URL("node_modules/speedscope/dist/release/index.html", import.meta.url);
const AWKWARD_NAME = `std::map<K, V>::at(T&) "x" 'y' ]]></svg>`;

const demo = join(folder, "demo");

/**
 * @param {string} file
 * @returns {Promise<Profile[]>}
 */
async function readWithSpeedscope(file) {
  const page = await browser.newPage();
  await page.goto(SPEEDSCOPE.href);
  await page.setInputFiles("input[type=file]", file);
  const download = page.waitForEvent("download");
  await page.getByText("Export").click();
  const saved = JSON.parse(readFileSync(await (await download).path(), "utf8"));
  await page.close();
  return saved.profiles.map(withWeights);
}

/**
 * speedscope saves the times at which frames open and close. This gives the length of each root.
 * @param {{name: string, events: {type: string, at: number}[]}} profile
 * @returns {Profile}
 */
function withWeights({ name, events }) {
  /** @type {number[]} */
  const openedAt = [];
  const weights = [];
  for (const { type, at } of events) {
    if (type === "O") {
      openedAt.push(at);
      continue;
    }
    const start = openedAt.pop() ?? 0;
    if (openedAt.length === 0) {
      weights.push(at - start);
    }
  }
  return { name, weights };
}

/**
 * @param {Profile[]} profiles
 * @returns {number}
 */
function totalOf(profiles) {
  return profiles.flatMap((profile) => profile.weights).reduce((sum, weight) => sum + weight, 0);
}

cli("demo", "-o", demo);

test("speedscope reads folded stacks with the same total", async () => {
  const file = join(folder, "demo.folded");
  cli("export", demo, "--format", "folded", "-o", file);
  const { samples } = JSON.parse(cli("summary", demo, "--json"));
  assert.equal(totalOf(await readWithSpeedscope(file)), samples.count - samples.off_cpu_count);
});

test("speedscope reads each core of a Chrome trace with the same busy time", async () => {
  const file = join(folder, "demo.json");
  const selection = ["--from", "1.9s", "--to", "2.1s"];
  cli("export", demo, ...selection, "--format", "chrome", "-o", file);
  const profiles = await readWithSpeedscope(file);
  const { cores } = JSON.parse(cli("summary", demo, ...selection, "--json"));
  assert.ok(cores.length > 0);
  for (const core of cores) {
    const lanes = profiles.filter((profile) => profile.name.includes(`CPU ${core.id} (`));
    const microseconds = totalOf(lanes);
    assert.ok(Math.abs(microseconds - core.busy_ns / 1000) < 1, `CPU ${core.id}: ${microseconds}`);
  }
});

test("the flame graph shows any name, zooms and searches", async () => {
  const input = join(folder, "names.folded");
  const file = join(folder, "names.svg");
  writeFileSync(input, `main;${AWKWARD_NAME};leaf 1\nmain;other 3\n`);
  cli("export", input, "--format", "svg", "-o", file);

  const page = await browser.newPage({ viewport: { width: 2000, height: 400 } });
  /** @type {Error[]} */
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  await page.goto(pathToFileURL(file).href);
  const awkward = page.locator(".frame", { hasText: "std::map" });
  const other = page.locator(".frame[data-name=other]");
  assert.equal(await awkward.locator("text").textContent(), AWKWARD_NAME);

  await awkward.locator("rect").click();
  assert.equal(await awkward.getAttribute("width"), "100%");
  assert.equal(await other.isVisible(), false);
  assert.equal(await page.textContent("#details"), `${AWKWARD_NAME} · 1 sample · 25.00 %`);
  await page.click("#reset");
  assert.equal(await other.isVisible(), true);

  page.once("dialog", (dialog) => dialog.accept("T&)"));
  await page.click("#search");
  assert.equal(await page.textContent("#search"), "T&): 25.0 % matched");
  assert.deepEqual(errors, []);
});
