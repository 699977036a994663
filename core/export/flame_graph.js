// @ts-check
// Zoom and search for an exported flame graph. The build embeds this file in flame_frames.cpp.
"use strict";

/**
 * @typedef {object} Frame
 * @property {SVGElement} box
 * @property {string} name
 * @property {number} start The share of all weight to its left.
 * @property {number} weight
 * @property {number} depth
 */

const CHARACTER_WIDTH = 7.3;
const SHORTEST_LABEL = 3;
const ROUNDING_ERROR = 1e-8;

/**
 * @param {ParentNode} parent
 * @param {string} selector
 * @returns {SVGElement}
 */
function partOf(parent, selector) {
  return /** @type {SVGElement} */ (parent.querySelector(selector));
}

const details = partOf(document, "#details");
const resetButton = partOf(document, "#reset");
const searchButton = partOf(document, "#search");
// A page has a field to type in. A picture by itself asks in a dialog.
const field = /** @type {HTMLInputElement | null} */ (document.querySelector("#query"));

/**
 * Each caller comes before its callees.
 * @type {Frame[]}
 */
const boxes = Array.from(document.querySelectorAll(".frame"), (element) => {
  const box = /** @type {SVGElement} */ (element);
  const { name = "", start, weight, depth } = box.dataset;
  return { box, name, start: Number(start), weight: Number(weight), depth: Number(depth) };
});
const root = boxes[0];
let zoomed = root;
let query = "";

/**
 * @param {string} name
 * @param {number} pixels
 * @returns {string}
 */
function labelFor(name, pixels) {
  const room = Math.floor(pixels / CHARACTER_WIDTH) - 1;
  if (room < SHORTEST_LABEL) {
    return "";
  }
  return name.length <= room ? name : name.slice(0, room - 1) + "…";
}

/** @param {Frame} target */
function zoomTo(target) {
  zoomed = target;
  const pixels = partOf(document, "#frames").getBoundingClientRect().width;
  for (const frame of boxes) {
    const start = Math.max(frame.start, target.start);
    const end = Math.min(frame.start + frame.weight, target.start + target.weight);
    const isShown = end - start > ROUNDING_ERROR;
    frame.box.classList.toggle("hidden", !isShown);
    frame.box.classList.toggle("caller", frame.depth < target.depth);
    if (isShown) {
      const share = (end - start) / target.weight;
      frame.box.setAttribute("x", `${(100 * (start - target.start)) / target.weight}%`);
      frame.box.setAttribute("width", `${100 * share}%`);
      partOf(frame.box, "text").textContent = labelFor(frame.name, share * pixels);
    }
  }
  resetButton.classList.toggle("hidden", target === root);
}

/** @param {string} text */
function search(text) {
  query = text;
  /** @type {Frame[]} */
  const matches = [];
  for (const frame of boxes) {
    const isMatch =
      text !== "" && frame !== root && frame.name.toLowerCase().includes(text.toLowerCase());
    frame.box.classList.toggle("match", isMatch);
    if (isMatch) {
      matches.push(frame);
    }
  }
  // A match on top of another counts once.
  let weight = 0;
  let covered = 0;
  for (const frame of matches.sort((a, b) => a.start - b.start || a.depth - b.depth)) {
    if (frame.start >= covered - ROUNDING_ERROR) {
      weight += frame.weight;
      covered = frame.start + frame.weight;
    }
  }
  const percent = ((100 * weight) / root.weight).toFixed(1);
  const idle = field ? "" : "Search";
  searchButton.textContent = text === "" ? idle : `${text}: ${percent} % matched`;
  if (field) {
    field.value = text;
  }
}

function askForSearch() {
  if (field) {
    field.focus();
  } else {
    search(window.prompt("Find functions that contain", query) ?? query);
  }
}

for (const frame of boxes) {
  frame.box.addEventListener("click", () => zoomTo(frame));
  frame.box.addEventListener("mouseenter", () => {
    details.textContent = partOf(frame.box, "title").textContent;
  });
}
resetButton.addEventListener("click", () => zoomTo(root));
searchButton.addEventListener("click", askForSearch);
searchButton.classList.remove("hidden");
field?.classList.remove("hidden");
field?.addEventListener("input", () => search(field.value));
window.addEventListener("resize", () => zoomTo(zoomed));
window.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== field) {
    event.preventDefault();
    askForSearch();
  } else if (event.key === "Escape") {
    search("");
    zoomTo(root);
  }
});
zoomTo(root);
