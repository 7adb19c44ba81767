// Reads the binary frames of a scene by the server's own description of them.

const TITLE_BYTES = 64;
const utf8 = new TextDecoder();

function readText(view, offset, size) {
  const bytes = new Uint8Array(view.buffer, offset, size);
  return utf8.decode(bytes.subarray(0, bytes.indexOf(0)));
}

const readWide = (view, at) => view.getUint32(at, true) + view.getInt32(at + 4, true) * 2 ** 32;

function readEndpoint(view, at) {
  const host = [3, 2, 1, 0].map((byte) => view.getUint8(at + byte)).join(".");
  return `${host}:${view.getUint32(at + 4, true)}`;
}

const READERS = {
  bool: (view, at) => view.getUint8(at) !== 0,
  u32: (view, at) => view.getUint32(at, true),
  u64: readWide,
  nanos: readWide,
  f32: (view, at) => view.getFloat32(at, true),
  f64: (view, at) => view.getFloat64(at, true),
  vec2: (view, at) => ({ x: view.getFloat32(at, true), y: view.getFloat32(at + 4, true) }),
  text: (view, at, type) => readText(view, at, type.size),
  enum: (view, at, type) => type.labels[view.getUint32(at, true)],
  endpoint: readEndpoint,
};

// Slots become a sparse array by id, so forEach and map visit only the robots that are present.
function readMember(types, member, view, base) {
  const type = types[member.type];
  if (!member.shape) return read(types, type, view, base + member.offset);
  const count = member.shape === "list" ? view.getUint32(base + member.count_offset, true) : member.capacity;
  const items = [];
  for (let i = 0; i < count; i++) {
    const at = base + member.offset + i * type.size;
    if (member.shape === "list" || view.getUint8(at)) items[i] = read(types, type, view, at);
  }
  return items;
}

function read(types, type, view, at) {
  if (type.kind !== "record") return READERS[type.kind](view, at, type);
  const record = {};
  for (const member of type.members) record[member.name] = readMember(types, member, view, at);
  return record;
}

export class Scene {
  constructor(about, buffer) {
    const view = new DataView(buffer);
    this.now = readWide(view, 0);
    this.position = view.getFloat64(8, true);
    this.frames = {};
    for (let at = 16; at < buffer.byteLength;) {
      const title = readText(view, at, TITLE_BYTES);
      const type = about.types[about.rings[title.split("@")[0]]];
      this.frames[title] = read(about.types, type, view, at + TITLE_BYTES);
      at += TITLE_BYTES + type.size;
    }
    this.world = this.frames.world;
    this.seat = this.frames.choice ? this.frames.choice.seat : "";
  }

  // [who, frame] for each ring named RING@who, in order.
  each(ring) {
    return Object.keys(this.frames).filter((title) => title.startsWith(`${ring}@`)).sort()
      .map((title) => [title.slice(ring.length + 1), this.frames[title]]);
  }

  // A ring's frame, unless it is over a second old.
  fresh(title) {
    const frame = this.frames[title];
    return frame && this.now - frame.stamp.now_ns < 1e9 ? frame : undefined;
  }

  // A robot's entry in a ring's frame.
  robot(title, id) {
    const frame = this.fresh(title);
    return frame && frame.robots[id];
  }

  shadows() {
    return this.each("intent").filter(([seat]) => seat.endsWith(":shadow"));
  }

  // The drawings of the stages and of the strategy in charge.
  drawn() {
    return this.each("debug").filter(([who]) => !who.includes("@") || who === `strategy@${this.seat}`);
  }

  // Between the cameras' frame and ours, either way.
  turn(point) {
    return this.world.view.side === "positive" && !this.world.senses.present ? { x: -point.x, y: -point.y } : point;
  }
}
