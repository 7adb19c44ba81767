// The layers of a robot with its own eyes.
const MARK_COLOURS = [[0, 0, 0, 0], [46, 70, 88, 255], [176, 132, 74, 255], [255, 176, 84, 255]];
const LENS_COLOURS = ["#6ee7f2", "#f78fd0"];
const CONE_LENGTH = 2.5;

const along = ({ x, y }, angle, length) => ({ x: x + length * Math.cos(angle), y: y + length * Math.sin(angle) });
const sensing = (draw) => (pen, scene) => {
  const { senses, ours } = scene.world;
  if (scene.frames.params) draw(pen, scene, scene.frames.params.params.onboard, ours[senses.robot]);
};

// The box that holds the rooms, or undefined on a field.
export function roomsOf(scene) {
  const itinerary = scene.world.senses.present && scene.frames.params && scene.frames.params.itinerary;
  if (!itinerary || !itinerary.goals.length) return undefined;
  const points = [itinerary.home, ...itinerary.goals.map((goal) => goal.position),
    ...scene.world.ours.flatMap((robot) => robot.state.position),
    ...(scene.frames.map ? scene.frames.map.walls.flatMap((wall) => [wall.from, wall.to]) : [])];
  const [xs, ys] = ["x", "y"].map((axis) => points.map((point) => point[axis]));
  const [left, right, low, high] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  return { centre: { x: (left + right) / 2, y: (low + high) / 2 }, half: { x: (right - left) / 2 + 0.5, y: (high - low) / 2 + 0.5 } };
}

const picture = { canvas: document.createElement("canvas") };

function drawEvidence(pen, scene) {
  const { chart } = scene.frames;
  if (!chart || !chart.width || !roomsOf(scene)) return;
  const { width, height, side, origin, words } = chart;
  if (picture.time !== chart.stamp.now_ns) {
    const image = new ImageData(width, height);
    for (let cell = 0; cell < width * height; cell++) {
      const pixel = (height - 1 - Math.floor(cell / width)) * width + cell % width;
      image.data.set(MARK_COLOURS[(words[cell >> 4] >>> 2 * (cell & 15)) & 3], 4 * pixel);
    }
    Object.assign(picture.canvas, { width, height }).getContext("2d").putImageData(image, 0, 0);
    picture.time = chart.stamp.now_ns;
  }
  const corner = pen.pixels({ x: origin.x - side / 2, y: origin.y + (height - 0.5) * side });
  pen.context.imageSmoothingEnabled = false;
  pen.context.drawImage(picture.canvas, ...corner, width * side * pen.scale, height * side * pen.scale);
}

function drawMap(pen, scene) {
  if (!roomsOf(scene)) return;
  (scene.frames.map ? scene.frames.map.walls : []).forEach(({ from, to }) =>
    from.x === to.x && from.y === to.y ? pen.disc(from, 0.02, "#e8f5eea0") : pen.line([from, to], "#e8f5eea0"));
  scene.frames.params.itinerary.goals.forEach(({ position, name }) => {
    pen.circle(position, 0.15, "#4ade9a");
    pen.label(position, name, "#4ade9a", 11, 0.15 * pen.scale + 9);
  });
}

function drawCones(pen, scene, params, robot) {
  const { position, heading } = robot ? robot.state : {};
  const cones = [[heading, params.fixed_view, params.radius], [heading + scene.world.senses.pan, params.pan_view, params.blind_range]];
  const looks = (scene.fresh("observations") || { looks: [] }).looks;
  cones.slice(0, robot ? params.cameras : 0).forEach(([axis, view, nearest], lens) => {
    pen.sector(position, axis, view, nearest, CONE_LENGTH, `${LENS_COLOURS[lens]}28`);
    const { placed } = scene.world.senses;
    (looks[lens] ? looks[lens].sights : []).forEach(({ range, range_doubt: doubt, bearing }) => {
      const ray = placed.heading + looks[lens].pan + bearing;
      pen.line([along(placed.position, ray, range - doubt), along(placed.position, ray, range + doubt)], LENS_COLOURS[lens]);
    });
  });
}

function drawSonar(pen, scene, params) {
  const arc = ({ from, to }, nearest, colour) => {
    const range = Math.hypot(to.x - from.x, to.y - from.y);
    pen.sector(from, Math.atan2(to.y - from.y, to.x - from.x), params.sonar_cone, nearest(range), range, colour);
  };
  const rim = (range) => Math.max(range - 0.04, 0);
  scene.world.senses.pings.filter((ping) => ping.heard).forEach((ping) => {
    arc(ping, () => 0, "#c4f06e14");
    arc(ping, rim, "#c4f06ec0");
  });
  scene.world.senses.strangers.forEach((ping) => arc(ping, rim, "#ff6b6b"));
}

// Where the simulator really has things, which the robot never learns.
function drawTruth(pen, scene, params) {
  const truth = scene.fresh("truth");
  if (!truth) return;
  [truth.blue, truth.yellow].flat().forEach(({ state }) => pen.circle(state.position, params.radius, "#ffffffa0"));
  if (!roomsOf(scene)) pen.circle(truth.ball.position, 0.06, "#ffffffa0");
}

export const SENSES = {
  "evidence": drawEvidence,
  "map": drawMap,
  "view cones": sensing(drawCones),
  "sonar": sensing(drawSonar),
  "truth": sensing(drawTruth),
};
