// A button copies the field beside it, or shares it.

async function copy(button) {
  const field = document.getElementById(button.dataset.copy);
  // It rejects if the person thinks better of it.
  if ("share" in button.dataset && navigator.share) {
    return navigator.share({ url: field.value }).catch(() => {});
  }
  field.select();
  // The clipboard API exists only over HTTPS, and a laptop at the club has plain HTTP.
  const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
  button.textContent = copied || document.execCommand("copy") ? "Copied" : "Selected: now copy it";
}

document.addEventListener("click", ({ target }) => {
  if (target.dataset.copy) copy(target);
});
