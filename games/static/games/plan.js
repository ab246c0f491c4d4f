// A plan says as it is made how many bids it has, and which of them name the same card.

function checkPlan() {
  const selects = [...document.querySelectorAll(".plan select")];
  const cards = selects.map(({ value }) => value && JSON.parse(value).card);
  selects.forEach((select, index) => {
    const isRepeated = cards.some((card, other) =>
      card && other !== index && card === cards[index]
    );
    select.parentElement.classList.toggle("repeated", isRepeated);
  });
  const count = cards.filter(Boolean).length;
  document.querySelector("[data-plan-count]")?.replaceChildren(
    `${count} bid${count === 1 ? "" : "s"}`,
  );
}

for (const name of ["change", "updated"]) document.addEventListener(name, checkPlan);
