// The last ten seconds of any number in any frame. A vector is plotted as its length.

import { byId, element, prepare } from "./dom.js";

const SPAN = 10e9;
const MOST_PLOTS = 6;
const plots = new Map();

// The stages' named values go by their names, not by their places in a list.
function valuesOf(scene) {
  const values = { ...scene.frames };
  for (const [who, frame] of scene.each("debug")) {
    values[`debug@${who}`] = Object.fromEntries(frame.values.map(({ name, value }) => [name, value]));
  }
  return values;
}

function lookUp(values, path) {
  const value = path.split(".").reduce((inner, key) => (inner === undefined ? inner : inner[key]), values);
  return value && value.x !== undefined ? Math.hypot(value.x, value.y) : Number(value);
}

function pathsIn(value, path) {
  if (typeof value !== "object") return typeof value === "string" ? [] : [path];
  const inner = Object.entries(value).flatMap(([key, item]) => pathsIn(item, path ? `${path}.${key}` : key));
  return value.x === undefined ? inner : [path, ...inner];
}

export function addPlot(path) {
  if (plots.has(path) || plots.size === MOST_PLOTS) return;
  const canvas = element("canvas", { title: `${path} (click to remove)` });
  canvas.onclick = () => { plots.delete(path); canvas.remove(); };
  byId("plots").append(canvas);
  plots.set(path, { canvas, samples: [] });
}

export function setUpPlots(currentScene) {
  const input = byId("plot-path");
  input.onfocus = () => byId("paths").replaceChildren(
    ...pathsIn(valuesOf(currentScene()), "").sort().map((value) => element("option", { value })));
  input.onchange = () => {
    const known = !Number.isNaN(lookUp(valuesOf(currentScene()), input.value));
    input.setCustomValidity(known ? "" : "No frame has a number by that name just now.");
    if (!input.reportValidity()) return;
    addPlot(input.value);
    input.value = "";
  };
}

function drawPlot(path, { canvas, samples }, now) {
  const { context, width, height } = prepare(canvas);
  const numbers = samples.map(({ value }) => value);
  const [low, high] = [Math.min(...numbers), Math.max(...numbers)];
  const shown = (value) => Number(value.toPrecision(3));
  context.font = "12px Inter, system-ui, sans-serif";
  Object.assign(context, { fillStyle: "#8ba0af", textAlign: "left" });
  context.fillText(path, 10, 17);
  if (samples.length === 0) return;
  context.textAlign = "right";
  context.fillText(`${shown(numbers[numbers.length - 1])}   (${shown(low)} to ${shown(high)})`, width - 10, 17);
  context.beginPath();
  for (const { time, value } of samples) {
    context.lineTo(width * (1 - (now - time) / SPAN), height - 8 - (height - 36) * (value - low) / Math.max(high - low, 1e-3));
  }
  Object.assign(context, { strokeStyle: "#4ade9a", lineWidth: 1.5 }).stroke();
}

export function showPlots(scene) {
  const values = valuesOf(scene);
  for (const [path, plot] of plots) {
    const value = lookUp(values, path);
    plot.samples = plot.samples.filter(({ time }) => time < scene.now && time > scene.now - SPAN);
    if (!Number.isNaN(value)) plot.samples.push({ time: scene.now, value });
    drawPlot(path, plot, scene.now);
  }
}
