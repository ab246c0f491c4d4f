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
