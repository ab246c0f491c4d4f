// Small conveniences on every page. Each page works without them.

const localZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
for (const select of document.querySelectorAll("select[data-guess-zone]")) {
  if ([...select.options].some((option) => option.value === localZone)) select.value = localZone;
}

async function copy(button) {
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // The clipboard API exists only over HTTPS, and a laptop at the club has plain HTTP.
  const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
  button.textContent = copied || document.execCommand("copy") ? "Copied" : "Selected: now copy it";
}

document.addEventListener("click", ({ target }) => {
  if (target.dataset.copy) copy(target);
});
