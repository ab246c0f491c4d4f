// A result is entered by tapping its players in the order that they finished.

const form = document.getElementById("result");
const chips = [...form.querySelectorAll(".chips button")];
const rows = [...form.querySelectorAll("[data-row]")].map((element) => {
  const [name, place, score] = element.children;
  return { element, name, place, score };
});
const isUsed = ({ name, place, score }) => name.value || place.value || score.value;
// The order of the rows gives the places, until one is typed.
let ordersPlaces = rows.filter(isUsed).every((row, index) => Number(row.place.value) === index + 1);
// Names that are typed may be in any order, so scores can decide. Taps are an order, and stay one.
let isTapped = rows.some(isUsed);

function update() {
  const named = rows.filter((row) => row.name.value);
  const byScores = !isTapped && named.every((row) => row.score.value) &&
    named.some((row) => Number(row.score.value));
  if (ordersPlaces) {
    for (const row of rows) {
      row.place.value = row.name.value && !byScores ? named.indexOf(row) + 1 : "";
    }
  }
  rows.forEach((row, index) => (row.element.hidden = index > rows.findLastIndex(isUsed) + 1));
  for (const chip of chips) {
    chip.setAttribute(
      "aria-pressed",
      named.some((row) => row.name.value === chip.value),
    );
  }
}

function toggle(name) {
  const own = rows.findIndex((row) => row.name.value === name);
  const free = rows.find((row) => !row.name.value);
  if (own < 0 && free) free.name.value = name;
  for (let index = own; own >= 0 && index < rows.length; index++) {
    for (const part of ["name", "place", "score"]) {
      rows[index][part].value = rows[index + 1]?.[part].value ?? "";
    }
  }
  ordersPlaces ||= !rows.some(isUsed);
  isTapped = rows.some(isUsed);
  update();
}

for (const chip of chips) chip.addEventListener("click", () => toggle(chip.value));
form.addEventListener("input", ({ target }) => {
  if (rows.some((row) => row.place === target)) ordersPlaces = false;
  update();
});
form.querySelector("fieldset").hidden = false;
// Going Back then asks the server about this very form, and it says so if the result is saved.
if (form.elements.key) history.replaceState(null, "", `?key=${form.elements.key.value}`);
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
update();
