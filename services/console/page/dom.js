// Everything goes into the page as text nodes, never as markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const words = (label) => label.replace(/_/g, " ");

// Matches a canvas to its box, and returns a cleared context in CSS pixels.
export function prepare(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  const ratio = window.devicePixelRatio;
  if (canvas.width !== Math.round(width * ratio) || canvas.height !== Math.round(height * ratio)) {
    canvas.width = Math.round(width * ratio);
    canvas.height = Math.round(height * ratio);
  }
  const context = canvas.getContext("2d");
  context.setTransform(ratio, 0, 0, ratio, 0, 0);
  context.clearRect(0, 0, width, height);
  return { context, width, height };
}

let toastTimer;

function toast(text, failed) {
  const box = Object.assign(byId("toast"), { textContent: text, hidden: !text });
  box.classList.toggle("problem", failed);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => { box.hidden = true; }, failed ? 8000 : 2500);
}

// The token comes in the address's fragment, which is never sent, and is taken off the screen.
if (location.hash.length > 1) {
  sessionStorage.setItem("token", location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
}

export async function ask(action, a = "", b = "") {
  try {
    const response = await fetch(`do/${action}?${new URLSearchParams({ a, b })}`, {
      method: "POST",
      headers: { "Dugout-Token": sessionStorage.getItem("token") || "none" },
    });
    return { ok: response.ok, text: (await response.text()).trim() };
  } catch {
    return { ok: false, text: `The console did not answer, so "${action}" may not have happened.` };
  }
}

export async function operate(action, a, b) {
  const { ok, text } = await ask(action, a, b);
  toast(text, !ok);
}
