// What the browser tests share: Chromium, the command line, and a folder for made-up input.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const CLI = fileURLToPath(new URL("../../build/bin/corelane-cli", import.meta.url));

export const folder = mkdtempSync(join(tmpdir(), "corelane-"));
export const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--enable-unsafe-swiftshader"],
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * @param {string[]} words
 * @returns {string}
 */
export function cli(...words) {
  return execFileSync(CLI, words, { encoding: "utf8", stdio: "pipe" });
}
