// Nobody can scroll a wall, so its text takes the largest size at which all of it fits.

const LARGEST = 40;
const SMALLEST = 11;
const root = document.documentElement;

function standingsFit() {
  const table = document.querySelector(".standings");
  return !table || table.offsetWidth < table.parentElement.clientWidth;
}

function fit() {
  const isWall = innerWidth > innerHeight;
  for (let size = isWall ? LARGEST : 16; size >= SMALLEST; size--) {
    root.style.fontSize = `${size}px`;
    if (
      !isWall ||
      (root.scrollHeight <= innerHeight && root.scrollWidth <= innerWidth && standingsFit())
    ) break;
  }
}

addEventListener("resize", fit);
document.addEventListener("updated", fit);
fit();
navigator.wakeLock?.request().catch(() => {});
