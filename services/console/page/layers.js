// What can be drawn over the field. Each layer takes a pen and a scene, in our frame and in metres.

export const ROBOT_RADIUS = 0.09;
export const COLOURS = { blue: "#4da3ff", yellow: "#ffd23f", ball: "#ff8a3d", shadow: "#d08cff" };
const DEBUG_COLOURS = ["#ff9f6e", "#6ee7f2", "#f78fd0", "#c4f06e", "#ffe9a8", "#b3a6ff"];

function pathPoints(path) {
  let { x, y } = path.position;
  let { x: vx, y: vy } = path.velocity;
  const points = [{ x, y }];
  for (const { acceleration: a, duration_s: duration } of path.segments) {
    const t = duration / 8;
    for (let i = 0; i < 8; i++) {
      x += (vx + a.x * t / 2) * t;
      y += (vy + a.y * t / 2) * t;
      vx += a.x * t;
      vy += a.y * t;
      points.push({ x, y });
    }
  }
  return points;
}

function drawDetections(pen, scene) {
  for (const [, frame] of scene.each("detections")) {
    frame.robots.forEach((seen) => pen.circle(scene.turn(seen.position), ROBOT_RADIUS, `${COLOURS[seen.team]}90`));
    frame.balls.forEach((seen) => pen.circle(scene.turn(seen.position), 0.04, "#ffffffc0"));
  }
}

function drawPlans(pen, scene) {
  const plan = scene.fresh("plan");
  (plan ? plan.robots : []).forEach((robot) => {
    pen.line(pathPoints(robot.path), "#ffffff80");
    pen.disc(robot.target, 0.025, "#ffffffb0");
  });
}

function drawRoles(pen, scene) {
  scene.world.ours.forEach(({ state: { position } }, id) => {
    const progress = scene.robot("progress", id);
    if (progress && progress.role !== "none") pen.label(position, progress.role, "#cfe3d8c0", 10, ROBOT_RADIUS * pen.scale + 10);
  });
}

function drawIntents(pen, scene, frame, colour) {
  frame.robots.forEach((intent, id) => {
    const robot = scene.world.ours[id];
    const target = { motion: intent.motion.position, go_to: intent.target, kick: intent.target }[intent.skill];
    if (robot && target) pen.line([robot.state.position, target], colour, [4, 5]);
    if (robot) pen.circle(target || robot.state.position, target ? 0.06 : 0.14, colour);
  });
}

export const BUILT_IN = {
  "detections": drawDetections,
  "plans": drawPlans,
  "roles": drawRoles,
  "intents": (pen, scene) => scene.fresh(`intent@${scene.seat}`) &&
    drawIntents(pen, scene, scene.frames[`intent@${scene.seat}`], "#4ade9a90"),
  "shadow's intents": (pen, scene) =>
    scene.shadows().forEach(([, frame]) => drawIntents(pen, scene, frame, COLOURS.shadow)),
};

export const OFF_AT_FIRST = ["cameras", "keep out", "direct ways", "ball candidates"];

export function drawDebug(pen, { layer, figure, a, b }) {
  const hash = [...layer].reduce((sum, letter) => sum + letter.charCodeAt(0), 0);
  const colour = layer === "ball path" ? COLOURS.ball : DEBUG_COLOURS[hash % DEBUG_COLOURS.length];
  if (figure === "line") pen.line([a, b], colour);
  else if (figure === "circle") pen.circle(a, Math.abs(b.x), colour);
  else pen.box(a, b, colour);
}
