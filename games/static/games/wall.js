// Nobody can scroll a wall. Each pane takes the largest text at which all of it fits, and where
// that could not be read across a room, it shows a part at a time.

// In hundredths of the screen's height.
const LARGEST = 8;
const SMALLEST = 3;
// Down to this size, text is made smaller sooner than a name is cut short.
const WHOLE_NAMES = 4.5;
const PAGE_SECONDS = 8;

// It takes as few columns as it can, since they shorten names.
function fits(flow, shown, size) {
  const pixels = (size * innerHeight) / 100;
  const ems = parseFloat(getComputedStyle(flow).getPropertyValue("--least-column"));
  const most = Math.max(Math.floor(flow.clientWidth / pixels / ems), 1);
  flow.style.fontSize = `${pixels}px`;
  for (const item of flow.children) item.hidden = !shown.includes(item);
  for (let columns = 1; columns <= most; columns++) {
    flow.style.setProperty("--columns", columns);
    flow.style.setProperty("--rows", Math.ceil(shown.length / columns));
    if (flow.scrollHeight > flow.clientHeight) continue;
    const isCut = (name) => name.scrollWidth > name.clientWidth;
    return size <= WHOLE_NAMES || ![...flow.querySelectorAll("bdi")].some(isCut);
  }
  return false;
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
  let size = pages.length > 1 ? WHOLE_NAMES : LARGEST;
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
