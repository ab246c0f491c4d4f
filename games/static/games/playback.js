// Plays out what has happened since the last look.
// The server draws each frame, so no rules are here.
//
// The present board and its buttons are on the page all along, so nothing here can delay a move.

const FLIGHT_MS = 1300;
const SHOWN_WIDTH = 50;
// When others move faster than their moves play out, the oldest are dropped.
const MOST_QUEUED = 48;

const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
const queue = [];
let lastQueued = -1;
let timer = null;

function middleOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2, width };
}

// A card comes from the spot that it names, and is held up at the centre on its way.
function fly(card, index, cards) {
  const felt = card.closest(".felt");
  const spot = `[data-spot="${card.dataset.from}"]`;
  const from = middleOf(card.closest(".seat").querySelector(spot) ?? felt.querySelector(spot));
  const [centre, to] = [felt.querySelector("[data-spot=centre]"), card].map(middleOf);
  const aside = (index - (cards.length - 1) / 2) * SHOWN_WIDTH * 1.1;
  const at = ({ x, y }, scale) => ({
    translate: `${x - to.x}px ${y - to.y}px`,
    scale,
    zIndex: 2,
    easing: "ease-in-out",
  });
  const heldUp = at({ x: centre.x + aside, y: centre.y }, SHOWN_WIDTH / to.width);
  const start = card.dataset.from === "centre" ? heldUp : at(from, 1);
  card.animate(
    [start, { ...heldUp, offset: 0.3 }, { ...heldUp, offset: 0.55 }, at(to, 1)],
    FLIGHT_MS,
  );
}

function sound(detail) {
  document.dispatchEvent(new CustomEvent("sound", { detail }));
}

// With nothing more to play, a win is the last word.
const ending = () => document.querySelector("#outcome [data-sound]")?.dataset.sound;

function showNext() {
  const frame = queue.shift();
  const stage = document.getElementById("stage");
  stage.replaceChildren(frame ? frame.content.cloneNode(true) : "");
  document.body.classList.toggle("is-playing-back", Boolean(frame));
  timer = frame ? setTimeout(showNext, frame.dataset.milliseconds) : null;
  stage.querySelectorAll(".felt:not([data-scene=presence]) .lit [data-from]").forEach(fly);
  for (const line of document.querySelectorAll("#story [data-n]")) {
    line.parentElement.classList.toggle("played", Number(line.dataset.n) < frame?.dataset.event);
  }
  sound(frame ? frame.dataset.sound : ending());
  if (!frame) document.dispatchEvent(new Event("played"));
}

function skip() {
  if (timer === null) return;
  clearTimeout(timer);
  queue.length = 0;
  showNext();
}

function queueFrames() {
  if (document.hidden) return;
  for (const frame of document.querySelectorAll("template[data-frame]")) {
    if (Number(frame.dataset.frame) <= lastQueued) continue;
    lastQueued = Number(frame.dataset.frame);
    queue.push(frame);
  }
  if (lessMotion.matches && queue.length) {
    sound(ending() ?? queue.findLast((frame) => frame.dataset.sound)?.dataset.sound);
    queue.length = 0;
  }
  queue.splice(0, queue.length - MOST_QUEUED);
  if (timer === null && queue.length) showNext();
}

document.addEventListener("updated", queueFrames);
document.addEventListener("visibilitychange", queueFrames);
// Safari sends no click for a tap on plain text, and a key makes one with no pointer.
for (const name of ["pointerup", "click"]) {
  document.addEventListener(name, ({ target }) => {
    const isControl = target.closest("a, button, label, input, summary");
    if (target.closest(".play") && (name === "click") === Boolean(isControl)) skip();
  });
}
document.addEventListener("keydown", ({ key }) => key === "Escape" && skip());
queueFrames();
