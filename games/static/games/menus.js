// A menu closes on Escape, or a tap outside it.

function closeMenus({ key, target }) {
  for (const menu of document.querySelectorAll("details[name=menu][open]")) {
    if (key ? key === "Escape" : !menu.contains(target)) menu.open = false;
  }
}

for (const name of ["pointerdown", "keydown"]) document.addEventListener(name, closeMenus);
