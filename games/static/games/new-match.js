// The form for a new match or tournament shows just the seats and orders that the chosen game has.

const newMatch = document.querySelector(".new-match");

function fitToGame() {
  const { game, fewest, most } = newMatch.querySelector("[name=format]:checked").dataset;
  let isFull = true;
  newMatch.querySelectorAll(".rival select").forEach((select, index) => {
    const players = index + 2;
    if (players <= fewest && !select.value) select.selectedIndex = 1;
    select.disabled = players > most;
    select.parentElement.hidden = select.disabled || !(isFull || select.value);
    isFull = Boolean(select.value);
  });
  for (const part of newMatch.querySelectorAll("[data-for-game]")) {
    part.hidden = part.dataset.forGame !== game;
  }
}

if (newMatch) {
  newMatch.addEventListener("change", fitToGame);
  fitToGame();
}

for (const button of document.querySelectorAll("[data-tick-all]")) {
  const boxes = [...button.parentElement.querySelectorAll("label:not(.if-cards) input")];
  button.hidden = false;
  button.addEventListener("click", () => {
    const checked = !boxes.every((box) => box.checked);
    for (const box of boxes) box.checked = checked;
  });
}
