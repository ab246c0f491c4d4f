// A menu closes on Escape, or a tap outside it. A row of tabs opens on the current one.

function closeMenus({ key, target }) {
  for (const menu of document.querySelectorAll("details[name=menu][open]")) {
    if (key ? key === "Escape" : !menu.contains(target)) menu.open = false;
  }
}

for (const name of ["pointerdown", "keydown"]) document.addEventListener(name, closeMenus);

const tab = document.querySelector(".tabs [aria-current]");
tab?.parentElement.scrollBy(tab.getBoundingClientRect().x + (tab.offsetWidth - innerWidth) / 2, 0);
