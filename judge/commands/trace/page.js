// Plays a trace. The data is written by files.py, with one array for each field of a node.

const BOARD_SIDE = 24, STACK_ROWS = 200, FIRST_ZOOM = 120, LEAST_ZOOM = 8, FONT = "12px system-ui, sans-serif";
const element = (id) => document.getElementById(id);
const number = (value) => value.toLocaleString("en");
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

const bytes = Uint8Array.from(atob(element("data").textContent), (c) => c.charCodeAt(0));
const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
const trace = await new Response(unpacked).json();

const count = trace.parent.length;
const parent = trace.parent.map((back, node) => node - back);
const place = trace.place.map((shift, node) => node + shift);
const depth = new Int32Array(count), size = new Int32Array(count).fill(1);
const spares = new Int32Array(count), nodeAt = new Int32Array(count), firstVisit = new Map();
for (let node = 0; node < count; node++) {
  depth[node] = parent[node] < 0 ? 0 : depth[parent[node]] + 1;
  nodeAt[place[node]] = node;
  const key = String(trace.cell[node]);
  if (!firstVisit.has(key)) firstVisit.set(key, node);
}
for (let node = count - 1; node >= 0; node--) {
  if (parent[node] < 0) continue;
  size[parent[node]] += size[node];
  if (startsSpared(node)) spares[parent[node]] += size[node];
}
const deepest = depth.reduce((a, b) => Math.max(a, b));

let current = 0, playing = false, zoom = trace.without ? count : Math.min(count, FIRST_ZOOM);
let shownFile = null, view = null;

function startsSpared(node) {
  return trace.spared[node] && !trace.spared[parent[node]];
}

function ruleAt(node) {
  return trace.rules[trace.rule[node]];
}

function pathTo(node) {
  const path = [];
  for (; node >= 0; node = parent[node]) path.push(node);
  return path;
}

function callText(node) {
  const point = trace.points[trace.point[node]];
  const values = trace.values[node].map((v, i) => v && (point.is_visit ? v : `${point.values[i]}=${v}`));
  return `${point.name}(${values.filter(Boolean).join(", ")})`;
}

// A subtree that reaches the end of a truncated trace may be larger than it looks.
function sizeText(node, steps) {
  return (trace.truncated && place[node] + size[node] === count ? "≥ " : "") + number(steps);
}

function statusText() {
  const rule = ruleAt(current), parts = [`Step ${number(current + 1)} of ${number(count)}: ${callText(current)}`];
  if (trace.result[current]) parts[0] += ` gives ${trace.result[current]}`;
  if (rule) parts.push(`${rule.cuts ? "Cut by" : "It ends at"} line ${rule.line}: ${rule.text}`);
  if (trace.spared[current]) parts.push(`With ${trace.without}, the search never gets here`);
  if (spares[current]) parts.push(`Here ${trace.without} spares ${sizeText(current, spares[current])} of the steps`);
  return parts.join(". ") + ".";
}

function listItem(text) {
  const item = document.createElement("li");
  item.textContent = text;
  return item;
}

function showStack(path) {
  const items = path.slice(0, STACK_ROWS).map((node) => {
    const item = listItem(callText(node));
    item.onclick = () => jump(node);
    return item;
  });
  if (path.length > STACK_ROWS) items.push(listItem(`… ${number(path.length - STACK_ROWS)} more`));
  element("stack").replaceChildren(...items);
}

function showSource() {
  const { file, line } = ruleAt(current) ?? trace.points[trace.point[current]], list = element("source");
  if (file !== shownFile) {
    element("file").textContent = shownFile = file;
    list.replaceChildren();
    trace.sources[file].split("\n").forEach((text, i) => list.append(listItem(`${String(i + 1).padStart(3)}  ${text}`)));
  }
  list.querySelector(".current")?.classList.remove("current");
  const item = list.children[line - 1], top = item.offsetTop - list.scrollTop;
  item.classList.add("current");
  if (top < 0 || top > list.clientHeight - item.offsetHeight) list.scrollTop = item.offsetTop - list.clientHeight / 3;
}

// Clears a canvas, and sizes it for the screen.
function penFor(canvas) {
  const width = canvas.clientWidth, height = canvas.clientHeight, pen = canvas.getContext("2d");
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.textBaseline = "middle";
  const style = getComputedStyle(canvas), colours = {};
  for (const name of ["page", "ink", "faint", "rule", "accent", "wrong"]) colours[name] = style.getPropertyValue(`--${name}`);
  return { pen, width, height, colours };
}

// The first of the rows, columns or depths to show. It moves in jumps, to keep the picture still.
function windowStart(at, room, total) {
  const jump = Math.max(1, Math.floor(room / 2));
  return clamp(Math.floor((at - room / 4) / jump) * jump, 0, Math.max(0, total - room));
}

function drawBoard(path) {
  const { pen, width, colours } = penFor(element("board"));
  const cells = path.map((node) => trace.cell[node]).filter(Boolean), [row, column] = cells[0] ?? [1, 1];
  const rows = trace.board.length, columns = trace.board[0].length, side = Math.min(BOARD_SIDE, Math.max(rows, columns));
  const top = windowStart(row - 1, side, rows), left = windowStart(column - 1, side, columns), unit = width / side;
  const centre = ([r, c]) => [(c - left - 0.5) * unit, (r - top - 0.5) * unit], onPath = new Set(cells.map(String));
  const write = (text, x, y, scale, colour) => {
    Object.assign(pen, { font: `bold ${unit * scale}px system-ui, sans-serif`, fillStyle: colour, textAlign: "center" });
    pen.fillText(text, x, y);
  };
  for (let r = top + 1; r <= Math.min(rows, top + side); r++) {
    for (let c = left + 1; c <= Math.min(columns, left + side); c++) {
      const mark = trace.board[r - 1][c - 1] ?? " ", [x, y] = centre([r, c]), first = firstVisit.get(`${r},${c}`);
      Object.assign(pen, { strokeStyle: colours.rule, fillStyle: colours.faint });
      pen[mark === "#" ? "fillRect" : "strokeRect"](x - unit / 2, y - unit / 2, unit, unit);
      if (mark === "#") continue;
      const front = trace.spreads && depth[first] === depth[current];
      if (first <= current && !onPath.has(`${r},${c}`)) write(front ? "○" : "×", x, y, 0.6, colours[front ? "ink" : "wrong"]);
      if (mark !== ".") write(mark, x - unit * 0.33, y - unit * 0.3, 0.3, colours.ink);
    }
  }
  Object.assign(pen, { strokeStyle: colours.accent, lineWidth: unit / 5, lineCap: "round", lineJoin: "round", fillStyle: colours.ink });
  pen.beginPath();
  cells.forEach((cell) => pen.lineTo(...centre(cell)));
  pen.stroke();
  pen.beginPath();
  if (trace.cell[current]) pen.arc(...centre(cells[0]), unit / 5, 0, 2 * Math.PI);
  pen.fill();
}

function stripes(pen, colour) {
  const tile = new OffscreenCanvas(6, 6), line = tile.getContext("2d");
  line.strokeStyle = colour;
  line.moveTo(0, 6);
  line.lineTo(6, 0);
  line.stroke();
  return pen.createPattern(tile, "repeat");
}

function drawTree(path) {
  const { pen, width, height, colours } = penFor(element("tree")), onPath = new Set(path);
  const rowHeight = clamp(height / (deepest + 1), 14, 28), rows = Math.floor(height / rowHeight + 0.01);
  const first = windowStart(place[current], zoom, count), top = windowStart(depth[current], rows, deepest + 1);
  const unit = width / zoom, striped = stripes(pen, colours.faint);
  view = { first, top, unit, rowHeight };
  pen.font = FONT;

  function drawBox(node) {
    const x = Math.max(0, (place[node] - first) * unit), y = (depth[node] - top) * rowHeight;
    const wide = Math.min(width, (place[node] + size[node] - first) * unit) - x, lit = onPath.has(node);
    if (y < 0 || y >= height) return;
    pen.globalAlpha = node > current && !trace.spared[node] ? 0.55 : 1;
    pen.fillStyle = lit ? colours.accent : trace.spared[node] ? striped : colours.rule;
    pen.fillRect(x, y, Math.max(1, wide - 1), rowHeight - 1);
    pen.globalAlpha = 1;
    if (lit) {
      Object.assign(pen, { strokeStyle: colours.ink, lineWidth: node === current ? 3 : 0.5 });
      pen.strokeRect(x, y + 1, Math.max(1, wide - 1), rowHeight - 3);
    }
    if (wide < 10) return;
    const cut = ruleAt(node)?.cuts || spares[node] ? "✂" : "";
    const name = trace.cell[node] ? String(trace.cell[node]) : trace.values[node].filter(Boolean).join(",");
    const labels = startsSpared(node) ? [sizeText(node, size[node])] : trace.spared[node] ? [] : [`${cut} ${name}`, cut];
    const label = labels.find((text) => pen.measureText(text).width < wide - 1);
    if (label && trace.spared[node] && !lit) {
      pen.fillStyle = colours.page;
      pen.fillRect(x, y, pen.measureText(label).width + 3, rowHeight - 1);
    }
    pen.fillStyle = lit ? colours.page : colours.ink;
    if (label) pen.fillText(label, x + 1, y + rowHeight / 2);
  }

  pathTo(parent[nodeAt[first]]).forEach(drawBox);
  for (let at = first, drawnTo = -1; at < Math.min(count, first + zoom); at++) {
    const node = nodeAt[at], narrow = size[node] * unit < 1;
    if (!narrow || at * unit >= drawnTo) drawBox(node);
    if (narrow) { // nothing inside it could be seen
      drawnTo = Math.floor(at * unit) + 1;
      at += size[node] - 1;
    }
  }
  path.slice(0, rows).forEach(drawBox);
}

function show() {
  const path = pathTo(current);
  element("slider").value = current;
  element("play").textContent = playing ? "Pause" : "Play";
  element("now").textContent = statusText();
  showStack(path);
  showSource();
  if (trace.board.length) drawBoard(path);
  drawTree(path);
}

function jump(node) {
  playing = false;
  current = clamp(node, 0, count - 1);
  show();
}

function zoomBy(factor) {
  zoom = Math.min(count, Math.max(LEAST_ZOOM, Math.round(zoom * factor)));
  show();
}

let frame = 0;
function playOrPause() {
  cancelAnimationFrame(frame);
  playing = !playing;
  if (playing && current === count - 1) current = 0;
  let exact = current, before = performance.now();
  function advance(now) {
    if (!playing) return;
    exact += (clamp(now - before, 0, 200) / 1000) * element("speed").value;
    before = now;
    if (exact >= count - 1) return jump(count - 1);
    if (Math.floor(exact) !== current) {
      current = Math.floor(exact);
      show();
    }
    frame = requestAnimationFrame(advance);
  }
  frame = requestAnimationFrame(advance);
  show();
}

const KEYS = {
  " ": playOrPause,
  ArrowLeft: () => jump(current - 1),
  ArrowRight: () => jump(current + 1),
  Home: () => jump(0),
  End: () => jump(count - 1),
  "+": () => zoomBy(1 / 2),
  "=": () => zoomBy(1 / 2),
  "-": () => zoomBy(2),
};
for (const [id, key] of Object.entries({ play: " ", back: "ArrowLeft", forward: "ArrowRight", in: "+", out: "-" })) {
  element(id).onclick = KEYS[key];
}
element("slider").oninput = (event) => jump(Number(event.target.value));
element("tree").onclick = (event) => {
  const row = view.top + Math.floor(event.offsetY / view.rowHeight);
  let node = nodeAt[clamp(view.first + Math.floor(event.offsetX / view.unit), 0, count - 1)];
  while (depth[node] > row) node = parent[node];
  jump(node);
};
addEventListener("keydown", (event) => {
  const forAControl = event.target.matches("select") || (event.key === " " && event.target.matches("button"));
  if (!KEYS[event.key] || forAControl || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  KEYS[event.key]();
});
addEventListener("resize", show);
matchMedia("(prefers-color-scheme: dark)").onchange = show;
show();
