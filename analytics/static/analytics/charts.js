// Draws each chart from the JSON inside its element, in the page's current colours.

const CONFIG = {
  displayModeBar: false,
  showSendToCloud: false,
  responsive: true,
  scrollZoom: false,
};

function themed(layout) {
  const style = getComputedStyle(document.body);
  const colour = (name) => style.getPropertyValue(name).trim();
  const axis = { gridcolor: colour("--line"), linecolor: colour("--line") };
  return {
    ...layout,
    paper_bgcolor: "transparent",
    plot_bgcolor: "transparent",
    font: { family: style.fontFamily, color: colour("--ink") },
    colorway: colour("--series").split(/\s+/),
    xaxis: { ...layout.xaxis, ...axis },
    yaxis: { ...layout.yaxis, ...axis },
  };
}

// Plotly is large, so it is fetched only once a chart is near the screen.
// A page's words never wait for it.
let loading;
function loadPlotly() {
  const { plotly: src } = document.body.dataset;
  loading ??= new Promise((onload) =>
    document.head.append(Object.assign(document.createElement("script"), { src, onload }))
  );
  return loading;
}

// A tap shows a point's numbers, so it offers the point's link and does not follow it.
function offerLink(element, { points: [{ data, pointNumber }] }) {
  const [href, textContent] = data.meta?.links[pointNumber] ?? [];
  if (!href) return;
  if (element.nextElementSibling?.matches(".point-link")) element.nextElementSibling.remove();
  const className = "button point-link";
  element.after(Object.assign(document.createElement("a"), { href, textContent, className }));
}

async function draw(element) {
  const { data, layout } = JSON.parse(element.querySelector("script").textContent);
  await loadPlotly();
  await Plotly.react(element, data, themed(layout), CONFIG);
  element.on("plotly_click", (click) => offerLink(element, click));
  element.dispatchEvent(new Event("drawn"));
}

const nearScreen = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
    nearScreen.unobserve(target);
    draw(target);
  }
}, { rootMargin: "100% 0px" });

const drawAll = (selector) =>
  document.querySelectorAll(selector).forEach((chart) => nearScreen.observe(chart));
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => drawAll(".chart"));
document.addEventListener("updated", () => drawAll(".chart:not(.js-plotly-plot)"));
drawAll(".chart");
