// Draws each chart from the JSON inside its element, in the page's current colours.

const CONFIG = { displayModeBar: false, showSendToCloud: false, responsive: true, scrollZoom: false };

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

for (const element of document.querySelectorAll(".chart")) {
  const { data, layout } = JSON.parse(element.querySelector("script").textContent);
  const draw = async () => {
    await Plotly.react(element, data, themed(layout), CONFIG);
    element.dispatchEvent(new Event("drawn"));
  };
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
  draw();
}
