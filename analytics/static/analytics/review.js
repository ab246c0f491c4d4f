// Steps through a match in place. The slider holds the position, and the address follows it.

const slider = document.getElementById("at");
const position = document.getElementById("position");
const chart = document.getElementById("chances");
const last = Number(slider.max);
const STEPS = { first: () => 0, previous: (at) => at - 1, next: (at) => at + 1, last: () => last };
const KEYS = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last" };
let shown = slider.value;
let isLoading = false;

function markChart() {
  const x = slider.valueAsNumber + 1;
  if (chart?.layout) Plotly.relayout(chart, { "shapes[0].x0": x, "shapes[0].x1": x });
}

// One request at a time: a dragged slider skips the positions that it has already passed.
async function catchUp() {
  if (isLoading) return;
  isLoading = true;
  try {
    while (shown !== slider.value) {
      const at = slider.value;
      const url = new URL(location);
      url.searchParams.set("at", at);
      const reply = await fetch(`${url.pathname}${url.search}&position`);
      if (!reply.ok) throw new Error(reply.statusText);
      position.innerHTML = await reply.text();
      shown = at;
      document.getElementById("counter").value = `${Number(at) + 1} of ${last + 1}`;
      document.getElementById("announcer").textContent = position.querySelector(".caption").textContent;
      if (at === slider.value) history.replaceState(null, "", url);
    }
  } catch {
    slider.value = shown;
    position.querySelector(".caption").textContent = "No answer from the server: try again.";
    markChart();
  } finally {
    isLoading = false;
  }
}

function goTo(at) {
  slider.value = at;
  markChart();
  catchUp();
}

slider.addEventListener("input", () => goTo(slider.value));

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-step], [data-at]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  goTo(link.dataset.at ?? STEPS[link.dataset.step](slider.valueAsNumber));
  if (link.dataset.at) document.querySelector("main").scrollIntoView();
});

document.addEventListener("keydown", (event) => {
  const isForOthers = event.altKey || event.ctrlKey || event.metaKey || event.target.matches("input, select, .scroll");
  if (!KEYS[event.key] || isForOthers) return;
  event.preventDefault();
  goTo(STEPS[KEYS[event.key]](slider.valueAsNumber));
});

// Stepping works at once. Plotly is large, and its chart joins in when charts.js has drawn it.
chart?.addEventListener("drawn", () => {
  chart.removeAllListeners("plotly_click");
  chart.on("plotly_click", ({ points }) => goTo(points[0].x - 1));
  markChart();
});

const pending = document.getElementById("pending");
while (pending) {
  await new Promise((resolve) => setTimeout(resolve, 700));
  const reply = await fetch(pending.dataset.url).catch(() => null);
  if (reply?.status === 200 && !isLoading) {
    location.reload();
    break;
  }
}
