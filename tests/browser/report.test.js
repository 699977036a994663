// Opens reports of made-up input in Chromium, with no network.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { browser, cli, folder } from "./browser.js";

const HOSTILE_NAMES = [
  `</title></svg></script><script>window.ran=1</script>`,
  `"><img src=x onerror="window.ran=1">`,
  `<!--]]>&lt' onclick='window.ran=1`,
];

/**
 * @param {string[]} words What `report` is given, without its output.
 * @returns {Promise<{page: import("playwright-core").Page, troubles: string[]}>}
 */
async function openReport(...words) {
  const file = join(folder, "report.html");
  cli("report", ...words, "-o", file);
  const page = await browser.newPage({ offline: true, viewport: { width: 1200, height: 900 } });
  const address = pathToFileURL(file).href;
  /** @type {string[]} */
  const troubles = [];
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("console", (message) => troubles.push(message.text()));
  page.on("request", (request) => request.url() === address || troubles.push(request.url()));
  await page.goto(address);
  return { page, troubles };
}

test("names stay text in the flame graph, the table and the overview", async () => {
  const input = join(folder, "<b>names.folded");
  writeFileSync(input, HOSTILE_NAMES.map((name) => `main;${name} 100\n`).join(""));
  for (const more of [[], ["--before", input]]) {
    const { page, troubles } = await openReport(input, ...more);
    const frames = await page
      .locator(".frame")
      .evaluateAll((all) => all.map((frame) => frame.getAttribute("data-name")));
    const cells = await page.locator("td").allTextContents();
    for (const name of HOSTILE_NAMES) {
      assert.ok(frames.includes(name) && cells.includes(name), name);
    }
    assert.equal(await page.locator("img, b").count(), 0);
    assert.equal(await page.locator("script").count(), 1);
    assert.equal(await page.evaluate(() => "ran" in window), false);
    assert.deepEqual(troubles, []);
  }
});

test("the flame graph zooms and searches", async () => {
  const input = join(folder, "two.folded");
  writeFileSync(input, "main;a/b;leaf 1\nmain;other 3\n");
  const { page, troubles } = await openReport(input);
  const narrow = page.locator('.frame[data-name="a/b"]');
  const other = page.locator(".frame[data-name=other]");

  await narrow.locator("rect").click();
  assert.equal(await narrow.getAttribute("width"), "100%");
  assert.equal(await narrow.locator("text").textContent(), "a/b");
  assert.equal(await other.isVisible(), false);
  await page.click("#reset");
  assert.equal(await other.isVisible(), true);

  await page.keyboard.press("/");
  await page.keyboard.type("A/B");
  assert.equal(await page.textContent("#search"), "A/B: 25.0 % matched");
  assert.equal(await page.locator(".match").count(), 1);
  assert.deepEqual(troubles, []);
});

test("the page follows the theme, and prints dark on light", async () => {
  const demo = join(folder, "demo");
  cli("demo", "-o", demo);
  const { page, troubles } = await openReport(demo);
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  assert.notEqual(await background(), light);
  await page.emulateMedia({ media: "print" });
  assert.equal(await background(), light);
  assert.deepEqual(troubles, []);
});
