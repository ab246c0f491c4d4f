// Nobody can scroll a wall, so its text takes the largest size at which all of it fits.

const LARGEST = 32;
const SMALLEST = 11;
const root = document.documentElement;

function fit() {
  const isWall = innerWidth > innerHeight;
  for (let size = isWall ? LARGEST : 16; size >= SMALLEST; size--) {
    root.style.fontSize = `${size}px`;
    if (!isWall || (root.scrollHeight <= innerHeight && root.scrollWidth <= innerWidth)) break;
  }
}

addEventListener("resize", fit);
document.addEventListener("updated", fit);
fit();
navigator.wakeLock?.request().catch(() => {});
