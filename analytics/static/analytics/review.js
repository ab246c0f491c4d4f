// Steps through a match in place. The slider holds the position, and the address follows it.

const slider = document.getElementById("step");
const position = document.getElementById("position");
const chart = document.getElementById("chances");
const told = document.getElementById("told");
const last = Number(slider.max);
// The last event of each step. Links and the address name an event, as the API does.
const stops = JSON.parse(slider.dataset.stops);
// Safari throws after 100 changes of address in 30 seconds.
const ADDRESS_MS = 400;
const STEPS = {
  first: () => 0,
  previous: (step) => step - 1,
  next: (step) => step + 1,
  last: () => last,
};
const KEYS = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last" };
let shown = slider.value;
let isLoading = false;
let addressTimer = null;

function addressOf(step) {
  const url = new URL(location);
  url.searchParams.delete("step");
  url.searchParams.set("at", stops[step]);
  return url;
}

function updateAddress() {
  addressTimer ??= setTimeout(() => {
    addressTimer = null;
    history.replaceState(null, "", addressOf(shown));
  }, ADDRESS_MS);
}

function markChart() {
  const x = slider.valueAsNumber;
  if (chart?.layout) Plotly.relayout(chart, { "shapes[0].x0": x, "shapes[0].x1": x });
}

// One request at a time: a dragged slider skips the positions that it has already passed.
async function catchUp() {
  if (isLoading) return;
  isLoading = true;
  try {
    while (shown !== slider.value) {
      const step = slider.value;
      const url = addressOf(step);
      const reply = await fetch(`${url.pathname}${url.search}&position`);
      if (!reply.ok) throw new Error(reply.statusText);
      position.innerHTML = await reply.text();
      shown = step;
      document.getElementById("counter").value = `${step} of ${last}`;
      document.getElementById("announcer").textContent =
        position.querySelector(".step-text").textContent;
      updateAddress();
    }
  } catch {
    slider.value = shown;
    position.querySelector(".step-text").textContent = "No answer from the server: try again.";
    markChart();
  } finally {
    isLoading = false;
  }
}

function goTo(step) {
  // The story would keep the table that is being stepped through off the screen.
  if (told?.open) {
    told.open = false;
    told.scrollIntoView();
  }
  slider.value = step;
  markChart();
  catchUp();
}

slider.addEventListener("input", () => goTo(slider.value));

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-step], [data-at]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  goTo(
    link.dataset.at
      ? stops.indexOf(Number(link.dataset.at))
      : STEPS[link.dataset.step](slider.valueAsNumber),
  );
  if (link.dataset.at) document.querySelector("main").scrollIntoView();
});

document.addEventListener("keydown", (event) => {
  const isForOthers = event.altKey || event.ctrlKey || event.metaKey ||
    event.target.matches("input, select, .scroll");
  if (!KEYS[event.key] || isForOthers) return;
  event.preventDefault();
  goTo(STEPS[KEYS[event.key]](slider.valueAsNumber));
});

// Stepping works at once. Plotly is large, and its chart joins in when charts.js has drawn it.
chart?.addEventListener("drawn", () => {
  chart.removeAllListeners("plotly_click");
  chart.on("plotly_click", ({ points }) => goTo(points[0].x));
  markChart();
});

const pending = document.getElementById("pending");
while (pending) {
  await new Promise((resolve) => setTimeout(resolve, 700));
  const reply = await fetch(pending.dataset.url).catch(() => null);
  if ([200, 409].includes(reply?.status) && !isLoading && !addressTimer) {
    location.reload();
    break;
  }
}
