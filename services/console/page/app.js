// Asks for a scene at every refresh of the screen, so a slow page asks less and never lags.

import { byId } from "./dom.js";
import { FieldView } from "./field.js";
import { Scene } from "./frames.js";
import { isLayerOn, showBanner, showHealth, showRobot, showScore } from "./panels.js";
import { addPlot, setUpPlots, showPlots } from "./plots.js";
import { setUpControls, setUpParams, showControls, showParams } from "./tuning.js";

const PANEL_INTERVAL_MS = 120;
const clock = (time) => `${Math.floor(time / 60)}:${(time % 60).toFixed(3).padStart(6, "0")}`;

// Where we are in a recording.
class Transport {
  constructor(duration) {
    Object.assign(this, { duration, at: 0, step: 0, playing: true, ticked: performance.now() });
    byId("seek").max = duration;
    byId("seek").oninput = (event) => { this.at = Number(event.target.value); };
    byId("play").onclick = () => Object.assign(this, { playing: !this.playing, at: this.at < duration ? this.at : 0 });
    byId("back").onclick = () => Object.assign(this, { playing: false, step: -1 });
    byId("forward").onclick = () => Object.assign(this, { playing: false, step: 1 });
    document.onkeydown = (event) => {
      const button = { " ": "play", ArrowLeft: "back", ArrowRight: "forward" }[event.key];
      if (!button || event.target.matches("aside *")) return;
      event.preventDefault();
      byId(button).click();
    };
  }

  query() {
    const now = performance.now();
    if (this.playing) this.at += Math.min(now - this.ticked, 250) / 1000 * byId("speed").value;
    if (this.at >= this.duration) Object.assign(this, { at: this.duration, playing: false });
    Object.assign(this, { ticked: now, stepped: this.step, step: 0 });
    return `?at=${this.at}&step=${this.stepped}`;
  }

  show(scene) {
    if (this.stepped) this.at = scene.position;
    byId("seek").value = this.at;
    byId("play").textContent = this.playing ? "Pause" : "Play";
    byId("position").textContent = `${clock(Math.max(scene.position, 0))} / ${clock(this.duration)}`;
  }
}

async function get(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(await response.text());
  return response;
}

class Console {
  constructor(about) {
    Object.assign(this, { about, field: new FieldView(byId("field")), panelsShown: 0 });
    this.transport = about.live ? undefined : new Transport(about.duration_s);
    document.body.classList.toggle("live", about.live);
    setUpParams(about);
    setUpPlots(() => this.scene);
    addPlot("world.ball.state.velocity");
    if (about.live) setUpControls(() => this.scene);
  }

  async refresh() {
    const response = await get(`scene${this.transport ? this.transport.query() : ""}`);
    const scene = new Scene(this.about, await response.arrayBuffer());
    this.scene = scene;
    this.field.mayDrag = this.about.live && scene.fresh("truth");
    this.field.draw(scene, isLayerOn);
    showPlots(scene);
    if (this.transport) this.transport.show(scene);
    if (performance.now() - this.panelsShown < PANEL_INTERVAL_MS) return;
    this.panelsShown = performance.now();
    byId("title").textContent = this.about.title + (scene.seat ? ` · playing ${scene.seat.split(":")[0]}` : "");
    showScore(scene);
    showRobot(scene, this.field.selected);
    showHealth(scene);
    showParams(scene);
    if (this.about.live) showControls(scene);
  }
}

async function main() {
  const description = await (await get("about")).text();
  const page = new Console(JSON.parse(description));
  window.dugout = page;
  for (let connected = true; ;) {
    try {
      // What answers after a break may be another version, or a recording.
      if (!connected && await (await get("about")).text() !== description) location.reload();
      await page.refresh();
      connected = true;
      await new Promise(requestAnimationFrame);
    } catch {
      connected = false;
      showBanner("No answer from Dugout: this picture is old");
      await new Promise((wake) => setTimeout(wake, 500));
    }
  }
}

main();
