"use strict";
const byId = id => document.getElementById(id);
const { board, turns } = JSON.parse(byId("game").textContent);
const last = turns.length - 1;
let shown = 0;

function add(parent, tag, attributes) {
  const shape = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  return parent.appendChild(shape);
}

const layer = board && add(document.querySelector("svg"), "g", { id: "pieces" });

function byPlace(pieces) {
  const places = new Map();
  for (const [place, ...piece] of pieces) places.set(place, [...places.get(place) ?? [], piece]);
  return places;
}

// Pieces that share a place stand in rows within it.
function drawGroup([x, y], group) {
  const across = Math.ceil(Math.sqrt(group.length)), down = Math.ceil(group.length / across);
  const width = board.step / across;
  group.forEach(([seat, isCrowned], index) => {
    const cx = x + (index % across - (across - 1) / 2) * width;
    const cy = y + (Math.floor(index / across) - (down - 1) / 2) * width;
    const [fill, ink] = board.colours[seat];
    add(layer, "circle", { class: "piece", cx, cy, r: 0.38 * width, fill });
    const ring = { cx, cy, r: 0.29 * width, fill: "none", stroke: ink, "stroke-width": 0.05 * width };
    if (isCrowned) add(layer, "circle", ring);
    const font = { "font-size": 0.42 * width, "text-anchor": "middle", dy: "0.35em", fill: ink };
    if (seat) add(layer, "text", { x: cx, y: cy, ...font }).textContent = seat;
  });
}

// A ring marks each place that the turn changed.
function drawPieces(pieces, earlier) {
  const now = byPlace(pieces), before = byPlace(earlier);
  layer.replaceChildren();
  for (const place of new Set([...before.keys(), ...now.keys()])) {
    const [cx, cy] = board.centres[place];
    const ring = { cx, cy, r: 0.47 * board.step, fill: "none", stroke: "#1a1d21" };
    if (String(now.get(place)) !== String(before.get(place))) {
      add(layer, "circle", { ...ring, "stroke-width": 0.04 * board.step });
    }
    drawGroup([cx, cy], now.get(place) ?? []);
  }
}

function show(turn) {
  shown = Math.max(0, Math.min(last, turn));
  const [words, position] = turns[shown];
  byId("words").textContent = words;
  byId("turn").value = shown;
  if (board) drawPieces(position, turns[Math.max(0, shown - 1)][1]);
  else byId("position").textContent = position;
}

const goals = { first: () => 0, back: () => shown - 1, next: () => shown + 1, last: () => last };
const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last" };
for (const [id, goal] of Object.entries(goals)) byId(id).addEventListener("click", () => show(goal()));
byId("turn").addEventListener("input", event => show(Number(event.target.value)));
addEventListener("keydown", event => {
  const goal = goals[keys[event.key]];
  if (!goal || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  show(goal());
});
show(0);
