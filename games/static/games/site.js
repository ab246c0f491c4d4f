// Small conveniences on every page. Each page works without them.

const localZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
for (const select of document.querySelectorAll("select[data-guess-zone]")) {
  if ([...select.options].some((option) => option.value === localZone)) select.value = localZone;
}

async function copy(button) {
  const field = document.getElementById(button.dataset.copy);
  // It rejects if the person thinks better of it.
  if ("share" in button.dataset && navigator.share) return navigator.share({ url: field.value }).catch(() => {});
  field.select();
  // The clipboard API exists only over HTTPS, and a laptop at the club has plain HTTP.
  const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
  button.textContent = copied || document.execCommand("copy") ? "Copied" : "Selected: now copy it";
}

document.addEventListener("click", ({ target }) => {
  if (target.dataset.copy) copy(target);
});

// A filter applies as soon as it is chosen. Its button is only for a browser without script.
document.addEventListener("change", ({ target }) => {
  if (target.matches("select") && target.closest("[data-submit-on-change]")) target.form.requestSubmit();
});

// Deadlines count down by the server's clock, since a phone's may be wrong.
const clockOffset = Date.parse(document.body.dataset.now) - Date.now();
const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];

function countDown() {
  for (const time of document.querySelectorAll("time[data-left]")) {
    const deadline = new Date(time.dateTime);
    const seconds = Math.max((deadline - Date.now() - clockOffset) / 1000, 0);
    const [unit, size] = UNITS.find(([, size]) => seconds >= 2 * size) ?? UNITS.at(-1);
    const count = Math.round(seconds / size);
    time.textContent = `${count} ${unit}${count === 1 ? "" : "s"}`;
    time.title = deadline.toLocaleString();
  }
}

countDown();
setInterval(countDown, 1000);
document.addEventListener("updated", countDown);

// The form for a new match or tournament shows just the seats and orders that the chosen game has.
const newMatch = document.querySelector(".new-match");

function fitToGame() {
  const { game, fewest, most } = newMatch.querySelector("[name=format]:checked").dataset;
  let isFull = true;
  newMatch.querySelectorAll(".rival select").forEach((select, index) => {
    const players = index + 2;
    if (players <= fewest && !select.value) select.selectedIndex = 1;
    select.disabled = players > most;
    select.parentElement.hidden = select.disabled || !(isFull || select.value);
    isFull = Boolean(select.value);
  });
  for (const part of newMatch.querySelectorAll("[data-for-game]")) part.hidden = part.dataset.forGame !== game;
}

if (newMatch) {
  newMatch.addEventListener("change", fitToGame);
  fitToGame();
}

for (const button of document.querySelectorAll("[data-tick-all]")) {
  const boxes = [...button.parentElement.querySelectorAll("label:not(.if-cards) input")];
  button.hidden = false;
  button.addEventListener("click", () => {
    const checked = !boxes.every((box) => box.checked);
    for (const box of boxes) box.checked = checked;
  });
}

// A plan says as it is made how many bids it has, and which of them name the same card.
function checkPlan() {
  const selects = [...document.querySelectorAll(".plan select")];
  const cards = selects.map(({ value }) => value && JSON.parse(value).card);
  selects.forEach((select, index) => {
    const isRepeated = cards.some((card, other) => card && other !== index && card === cards[index]);
    select.parentElement.classList.toggle("repeated", isRepeated);
  });
  const count = cards.filter(Boolean).length;
  document.querySelector("[data-plan-count]")?.replaceChildren(`${count} bid${count === 1 ? "" : "s"}`);
}

for (const name of ["change", "updated"]) document.addEventListener(name, checkPlan);

// A menu closes on Escape, or a tap outside it.
function closeMenus({ key, target }) {
  for (const menu of document.querySelectorAll("details[name=menu][open]")) {
    if (key ? key === "Escape" : !menu.contains(target)) menu.open = false;
  }
}

for (const name of ["pointerdown", "keydown"]) document.addEventListener(name, closeMenus);

// The server would refuse it too, but a browser hides a reply that comes before the upload ends.
document.querySelector("[data-most-bytes]")?.addEventListener("change", ({ target }) => {
  target.setCustomValidity(target.files[0]?.size > target.dataset.mostBytes ? target.dataset.tooLarge : "");
  target.reportValidity();
});

// A double tap would send a form twice, and show the refusal of the second.
const RESEND_MS = 5000;
let sentAt = 0;

document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post" || event.target.matches("[data-swap]")) return;
  if (Date.now() - sentAt < RESEND_MS) event.preventDefault();
  else sentAt = Date.now();
});
addEventListener("pageshow", () => (sentAt = 0));

// The reply to a form that shows a secret once must not be asked for again by a reload.
if (document.querySelector("[data-shown-once]")) history.replaceState(null, "", location.href);

// Plotly takes a slow phone many seconds to fetch, so that is done ahead, once, while a page is idle.
async function fetchPlotlyAhead() {
  const { plotly } = document.body.dataset;
  const isWanted = !navigator.connection?.saveData && !document.querySelector(`script[src="${plotly}"]`);
  if (!isWanted || localStorage.fetchedAhead === plotly) return;
  const reply = await fetch(plotly, { priority: "low" });
  await reply.body.pipeTo(new WritableStream());
  if (reply.ok) localStorage.fetchedAhead = plotly;
}

const IDLE_MS = 1500;
addEventListener("load", () => setTimeout(() => fetchPlotlyAhead().catch(() => {}), IDLE_MS));
