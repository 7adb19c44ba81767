// The scoreboard, and the panels beside the field.

import { byId, element, words } from "./dom.js";
import { BUILT_IN, OFF_AT_FIRST } from "./layers.js";

const row = (...cells) => element("tr", {}, ...cells.map((cell) => (cell.nodeType ? cell : element("td", {}, cell))));
const point = ({ x, y }) => `${x.toFixed(2)}, ${y.toFixed(2)}`;
const speed = ({ x, y }) => `${Math.hypot(x, y).toFixed(2)} m/s`;

export function showScore(scene) {
  const { referee, stop } = scene.frames;
  if (referee) {
    byId("blue-name").textContent = referee.blue.name;
    byId("yellow-name").textContent = referee.yellow.name;
    byId("score").textContent = `${referee.blue.score} : ${referee.yellow.score}`;
  }
  if (scene.world) {
    const { phase, ours } = scene.world.game;
    const whose = ["halt", "stop", "play"].includes(phase) ? "" : ` (${ours ? "ours" : "theirs"})`;
    byId("phase").textContent = words(phase) + whose;
  }
  const stopped = Boolean(stop && stop.stopped);
  const plan = scene.fresh("plan");
  byId("resume").hidden = !stopped;
  showBanner((stopped && "Stopped by the operator") || (!scene.fresh("world") && "No world frames") ||
    (plan && plan.authority !== "strategy" && "The fallback is playing"));
}

export function showBanner(text) {
  Object.assign(byId("banner"), { textContent: text || "", hidden: !text });
}

function robotRows(scene, id) {
  const { state, has_ball: hasBall } = scene.world.ours[id];
  const progress = scene.robot("progress", id);
  const plan = scene.robot("plan", id);
  const command = scene.robot("commands", id);
  const rows = [row("position", point(state.position)), row("speed", speed(state.velocity) + (hasBall ? ", with the ball" : ""))];
  if (progress) rows.push(row("skill", `${words(progress.skill)}, ${progress.outcome}`));
  if (plan && progress) rows.push(row("target", `${point(plan.target)} in ${progress.arrival_s.toFixed(1)} s`));
  if (progress && progress.corrections.length) rows.push(row("corrected for", progress.corrections.map(words).join(", ")));
  if (command) rows.push(row("command", command.gate === "open" ? speed(command.velocity) : `stop: ${words(command.gate)}`));
  for (const [seat, frame] of scene.shadows()) {
    if (frame.robots[id]) rows.push(row(`${seat} would`, words(frame.robots[id].skill)));
  }
  return rows;
}

export function showRobot(scene, id) {
  if (!scene.world || !scene.world.ours[id]) {
    byId("robot").replaceChildren(element("p", { className: "quiet" }, "Click one of our robots to see why it does what it does."));
    return;
  }
  const progress = scene.robot("progress", id);
  const reasons = scene.drawn().reverse().flatMap(([, frame]) => frame.reasons.filter(({ robot }) => robot === id));
  byId("robot").replaceChildren(
    element("h2", { className: scene.world.view.team }, `Robot ${id}${progress ? `: ${progress.role}` : ""}`),
    element("ul", {}, ...reasons.map(({ text }) => element("li", {}, text))),
    element("table", {}, ...robotRows(scene, id)));
}

const STAGES = ["vision", "referee", "world", "strategy", "planner", "radio"];
const order = ([name]) => (STAGES.indexOf(name.split("@")[0]) + STAGES.length + 1) % (STAGES.length + 1);
const microseconds = (time) => (time ? Math.round(time * 1e6) : "");

export function showHealth(scene) {
  const all = scene.each("health").sort((a, b) => order(a) - order(b));
  const rows = all.map(([name, { stamp, stopped, rate, latency, restarts }]) => row(
    element("td", { className: scene.now - stamp.now_ns < 5e8 && !stopped ? "good" : "bad" }, name),
    Math.round(rate) || "", microseconds(latency.median_s), microseconds(latency.p99_s), restarts || ""));
  const head = row(...["", "Hz", "µs", "p99", "deaths"].map((text) => element("th", {}, text)));
  const problems = all.filter(([, health]) => health.problem)
    .map(([name, health]) => element("p", { className: "problem" }, `${name}: ${health.problem}`));
  byId("health").replaceChildren(element("table", {}, head, ...rows), ...problems);
}

// A layer gets its switch when it is first drawn, and keeps its setting across visits.
const switches = new Map();

export function isLayerOn(name) {
  if (!switches.has(name)) {
    const saved = localStorage.getItem(`layer ${name}`);
    const box = element("input", { type: "checkbox", name, checked: saved ? saved === "true" : !OFF_AT_FIRST.includes(name) });
    box.onchange = () => localStorage.setItem(`layer ${name}`, box.checked);
    byId("layers").append(element("label", {}, box, name));
    switches.set(name, box);
  }
  return switches.get(name).checked;
}

["tracks", ...Object.keys(BUILT_IN)].forEach(isLayerOn);
