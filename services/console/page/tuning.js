// The controls of a live stack: parameters, stop and swap, and the simulator's whistle.

import { ask, byId, element, operate, words } from "./dom.js";

const inputs = [];

function inputFor(member, type) {
  if (type.kind === "enum") return element("select", {}, ...type.labels.map((label) => element("option", {}, label)));
  if (type.kind === "bool") return element("input", { type: "checkbox" });
  return element("input", { type: "number", min: member.least, max: member.most, step: type.kind === "u32" ? 1 : "any" });
}

export function setUpParams({ types, live }) {
  for (const group of types.Params.members) {
    const members = types[group.type].members.filter(({ type, shape }) => !shape && !["text", "endpoint"].includes(types[type].kind));
    if (members.length > 0) byId("params").append(element("h2", {}, group.name));
    for (const member of members) {
      const name = `${group.name}.${member.name}`;
      const input = Object.assign(inputFor(member, types[member.type]), { name, disabled: !live });
      input.onchange = () => operate("set", name, input.type === "checkbox" ? input.checked : input.value).then(() => input.blur());
      const unit = member.unit ? ` (${member.unit})` : "";
      byId("params").append(element("label", { title: member.doc }, words(member.name) + unit, input));
      inputs.push({ input, group: group.name, member: member.name });
    }
  }
}

export function showParams({ frames }) {
  if (!frames.params || !byId("tuning").open) return;
  for (const { input, group, member } of inputs.filter((each) => each.input !== document.activeElement)) {
    const value = frames.params.params[group][member];
    if (input.type === "checkbox") input.checked = value;
    else input.value = typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(6)) : value;
  }
}

const CALLS = [
  ["halt", "Halt"], ["stop", "Stop play"], ["force_start", "Force start"], ["normal_start", "Normal start"],
  ...["blue", "yellow"].flatMap((team) => [
    [`prepare_kickoff_${team}`, "Kick-off", team], [`direct_free_${team}`, "Free kick", team],
    [`prepare_penalty_${team}`, "Penalty", team]]),
];

async function listStrategies() {
  const select = byId("strategy");
  const { ok, text } = await ask("strategies");
  const names = text.split("\n");
  if (!ok || names.join() === [...select.options].map((option) => option.value).join()) return;
  const chosen = select.value;
  select.replaceChildren(...names.map((name) => element("option", { selected: name === chosen }, name)));
}

export function setUpControls(currentScene) {
  const chosen = () => byId("strategy").value;
  byId("stop").onclick = () => operate("stop");
  byId("resume").onclick = () => operate("resume");
  byId("swap").onclick = () => operate("swap", chosen());
  byId("shadow").onclick = () => operate(currentScene().fresh(`intent@${chosen()}:shadow`) ? "no-shadow" : "shadow", chosen());
  byId("strategy").onpointerenter = byId("strategy").onfocus = listStrategies;
  byId("whistle").append(...CALLS.map(([name, text, team]) =>
    element("button", { name, className: team || "", onclick: () => operate("call", name) }, text)));
  listStrategies();
}

export function showControls(scene) {
  byId("shadow").textContent = scene.fresh(`intent@${byId("strategy").value}:shadow`) ? "End shadow" : "Shadow";
  byId("whistle").hidden = !scene.fresh("truth");
}
