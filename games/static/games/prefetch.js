// Plotly takes a slow phone many seconds to fetch, so that is done once, while a page is idle.

async function fetchPlotlyAhead() {
  const { plotly } = document.body.dataset;
  const isWanted = !navigator.connection?.saveData &&
    !document.querySelector(`script[src="${plotly}"]`);
  if (!isWanted || localStorage.fetchedAhead === plotly) return;
  const reply = await fetch(plotly, { priority: "low" });
  await reply.body.pipeTo(new WritableStream());
  if (reply.ok) localStorage.fetchedAhead = plotly;
}

const IDLE_MS = 1500;
addEventListener("load", () => setTimeout(() => fetchPlotlyAhead().catch(() => {}), IDLE_MS));
