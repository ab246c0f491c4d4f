// Nobody can scroll a wall. Each pane takes the largest text at which all of it fits, and where
// that could not be read across a room, it shows a part at a time.

// In hundredths of the screen's height.
const LARGEST = 8;
const SMALLEST = 3;
const COLUMN_EMS = 11;
const PAGE_SECONDS = 8;

function fits(flow, shown, size) {
  const pixels = (size * innerHeight) / 100;
  const columns = Math.max(Math.floor(flow.clientWidth / pixels / COLUMN_EMS), 1);
  flow.style.fontSize = `${pixels}px`;
  flow.style.setProperty("--rows", Math.ceil(shown.length / columns));
  for (const item of flow.children) item.hidden = !shown.includes(item);
  return flow.scrollHeight <= flow.clientHeight && flow.scrollWidth <= flow.clientWidth;
}

function split(items, count) {
  const each = Math.ceil(items.length / count);
  return Array.from(
    { length: Math.ceil(items.length / each) },
    (_, n) => items.slice(n * each, (n + 1) * each),
  );
}

function fit(flow) {
  const items = [...flow.children];
  delete flow.parentElement.dataset.page;
  if (innerWidth <= innerHeight || !items.length) {
    flow.style.fontSize = "";
    for (const item of items) item.hidden = false;
    return;
  }
  let pages = [items];
  const allFit = (size) => pages.every((page) => fits(flow, page, size));
  while (!allFit(SMALLEST) && pages[0].length > 1) {
    pages = split(items, Math.ceil(items.length / (pages[0].length - 1)));
    flow.parentElement.dataset.page = "…";
  }
  let size = pages.length > 1 ? SMALLEST : LARGEST;
  while (size > SMALLEST && !allFit(size)) size -= 0.25;
  // By the clock, so that news does not send it back to its first part.
  const now = Math.floor(Date.now() / 1000 / PAGE_SECONDS) % pages.length;
  fits(flow, pages[now], size);
  if (pages.length > 1) flow.parentElement.dataset.page = `${now + 1} of ${pages.length}`;
}

const fitAll = () => document.querySelectorAll(".flow").forEach(fit);

addEventListener("resize", fitAll);
document.addEventListener("updated", fitAll);
setInterval(fitAll, PAGE_SECONDS * 1000);
fitAll();
navigator.wakeLock?.request().catch(() => {});
