// The field, with our goal on the left; picking and dragging.

import { operate, prepare } from "./dom.js";
import { BUILT_IN, COLOURS, ROBOT_RADIUS, drawDebug } from "./layers.js";
import { SENSES, roomsOf } from "./senses.js";

const LINES = "#e8f5eed0";
const MOUTH_ANGLE = Math.acos(0.075 / ROBOT_RADIUS);
const other = (team) => (team === "blue" ? "yellow" : "blue");

// Draws in metres, with line widths and text in pixels.
class Pen {
  constructor(canvas, { centre, half: walls }) {
    Object.assign(this, prepare(canvas), { centre });
    this.scale = Math.max(Math.min((this.width - 24) / walls.x, (this.height - 24) / walls.y) / 2, 1);
    this.context.lineWidth = 1.5;
    this.context.textAlign = "center";
    this.context.textBaseline = "middle";
  }

  pixels({ x, y }) {
    return [this.width / 2 + (x - this.centre.x) * this.scale, this.height / 2 - (y - this.centre.y) * this.scale];
  }

  metres(x, y) {
    return { x: this.centre.x + (x - this.width / 2) / this.scale, y: this.centre.y + (this.height / 2 - y) / this.scale };
  }

  finish(colour, filled) {
    this.context[filled ? "fillStyle" : "strokeStyle"] = colour;
    this.context[filled ? "fill" : "stroke"]();
  }

  line(points, colour, dashes = []) {
    this.context.beginPath();
    points.forEach((point) => this.context.lineTo(...this.pixels(point)));
    this.context.setLineDash(dashes);
    this.finish(colour);
    this.context.setLineDash([]);
  }

  circle(centre, radius, colour, filled = false, from = 0, to = 2 * Math.PI) {
    this.context.beginPath();
    this.context.arc(...this.pixels(centre), radius * this.scale, from, to);
    this.finish(colour, filled);
  }

  disc(centre, radius, colour) {
    this.circle(centre, radius, colour, true);
  }

  sector(centre, axis, width, nearest, farthest, colour) {
    this.context.beginPath();
    this.context.arc(...this.pixels(centre), farthest * this.scale, -axis - width / 2, -axis + width / 2);
    this.context.arc(...this.pixels(centre), nearest * this.scale, -axis + width / 2, -axis - width / 2, true);
    this.finish(colour, true);
  }

  box(centre, half, colour, filled = false) {
    this.context.beginPath();
    this.context.rect(...this.pixels({ x: centre.x - half.x, y: centre.y + half.y }),
      2 * half.x * this.scale, 2 * half.y * this.scale);
    this.finish(colour, filled);
  }

  label(point, text, colour, size, below = 0) {
    const [x, y] = this.pixels(point);
    this.context.font = `600 ${size}px Inter, system-ui, sans-serif`;
    this.context.fillStyle = colour;
    this.context.fillText(text, x, y + below);
  }
}

function drawCarpet(pen, { field, view }, walls) {
  const half = field.half_size;
  const origin = { x: 0, y: 0 };
  pen.box(origin, walls, "#123f2b", true);
  for (let i = 0; i < 12; i++) {
    pen.box({ x: half.x * ((2 * i + 1) / 12 - 1), y: 0 }, { x: half.x / 12, y: half.y }, i % 2 ? "#175236" : "#19593b", true);
  }
  pen.box(origin, half, LINES);
  pen.line([{ x: 0, y: -half.y }, { x: 0, y: half.y }], LINES);
  pen.circle(origin, 0.5, LINES);
  for (const end of [-1, 1]) {
    pen.box({ x: end * (half.x - field.area_depth / 2), y: 0 }, { x: field.area_depth / 2, y: field.area_half_width }, LINES);
    const goal = [{ x: end * (half.x + field.goal_depth / 2), y: 0 }, { x: field.goal_depth / 2, y: field.goal_half_width }];
    const colour = COLOURS[end < 0 ? view.team : other(view.team)];
    pen.box(...goal, `${colour}40`, true);
    pen.box(...goal, colour);
  }
}

function drawRobot(pen, { position, heading }, id, colour, radius) {
  pen.disc(position, radius + 0.02, "#00000050");
  pen.circle(position, radius, colour, true, MOUTH_ANGLE - heading, -MOUTH_ANGLE - heading);
  pen.label(position, id, "#0b1014", Math.max(8, 0.12 * pen.scale), 0.5);
}

export class FieldView {
  constructor(canvas) {
    this.canvas = canvas;
    this.selected = undefined;
    canvas.onpointerdown = (event) => this.pick(event);
    canvas.onpointermove = (event) => this.drag(event);
    canvas.onpointerup = canvas.onpointercancel = () => { this.held = undefined; };
  }

  draw(scene, isOn) {
    const { world } = scene;
    if (!world) return;
    // Until geometry arrives, the world's walls are only as far as anything has been seen.
    const walls = {
      x: Math.max(world.field.walls.x, world.field.half_size.x + 0.3),
      y: Math.max(world.field.walls.y, world.field.half_size.y + 0.3),
    };
    const rooms = roomsOf(scene);
    const pen = new Pen(this.canvas, rooms || { centre: { x: 0, y: 0 }, half: walls });
    const radius = world.senses.present && scene.frames.params ? scene.frames.params.params.onboard.radius : ROBOT_RADIUS;
    Object.assign(this, { scene, pen });
    if (rooms) pen.box(rooms.centre, rooms.half, "#151f28", true);
    else drawCarpet(pen, world, walls);
    if (world.senses.present) Object.entries(SENSES).forEach(([name, draw]) => isOn(name) && draw(pen, scene));
    Object.entries(BUILT_IN).forEach(([name, draw]) => isOn(name) && draw(pen, scene));
    scene.drawn().forEach(([, frame]) => frame.drawings.forEach((each) => isOn(each.layer) && drawDebug(pen, each)));
    if (!isOn("tracks")) return;
    world.theirs.forEach((robot, id) => drawRobot(pen, robot.state, id, COLOURS[other(world.view.team)], radius));
    world.ours.forEach((robot, id) => drawRobot(pen, robot.state, id, COLOURS[world.view.team], radius));
    if (world.ours[this.selected]) pen.circle(world.ours[this.selected].state.position, radius + 0.07, "#ffffff");
    if (world.ball.present) {
      pen.disc(world.ball.state.position, 0.09, `${COLOURS.ball}40`);
      pen.disc(world.ball.state.position, 0.04 + world.ball.state.height / 10, COLOURS.ball);
    }
  }

  pick(event) {
    if (!this.scene) return;
    const { world } = this.scene;
    const point = this.pen.metres(event.offsetX, event.offsetY);
    const things = world.ball.present ? [{ name: "ball", state: world.ball.state }] : [];
    world.ours.forEach(({ state }, id) => things.push({ name: `${world.view.team} ${id}`, state, id }));
    world.theirs.forEach(({ state }, id) => things.push({ name: `${other(world.view.team)} ${id}`, state }));
    const distance = ({ state }) => Math.hypot(state.position.x - point.x, state.position.y - point.y);
    const [nearest] = things.filter((thing) => distance(thing) < 0.3).sort((a, b) => distance(a) - distance(b));
    this.selected = nearest && nearest.id;
    this.held = nearest && this.mayDrag ? { name: nearest.name, from: event } : undefined;
    this.canvas.setPointerCapture(event.pointerId);
  }

  // One request at a time; the last place that the pointer reached is always sent.
  async drag(event) {
    const { held } = this;
    if (!held || Math.hypot(event.clientX - held.from.clientX, event.clientY - held.from.clientY) < 4) return;
    held.to = this.scene.turn(this.pen.metres(event.offsetX, event.offsetY));
    while (held.to && !held.sending) {
      const { x, y } = held.to;
      Object.assign(held, { to: undefined, sending: true });
      await operate("move", held.name, `${x.toFixed(3)} ${y.toFixed(3)}`);
      Object.assign(held, { sending: false });
    }
  }
}
