// Small conveniences for any form. Each form works without them.

const localZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
for (const select of document.querySelectorAll("select[data-guess-zone]")) {
  if ([...select.options].some((option) => option.value === localZone)) select.value = localZone;
}

// A filter applies as soon as it is chosen. Its button is only for a browser without script.
document.addEventListener("change", ({ target }) => {
  if (target.matches("select") && target.closest("[data-submit-on-change]")) {
    target.form.requestSubmit();
  }
});

// The server would refuse it too, but a browser hides a reply that comes before the upload ends.
document.querySelector("[data-most-bytes]")?.addEventListener("change", ({ target }) => {
  target.setCustomValidity(
    target.files[0]?.size > target.dataset.mostBytes ? target.dataset.tooLarge : "",
  );
  target.reportValidity();
});

// A field that holds up its form must be in sight to say why.
document.addEventListener("invalid", ({ target }) => {
  target.closest("details")?.setAttribute("open", "");
}, true);

// The browser would put its own error page in the place of what was typed.
document.addEventListener("submit", (event) => {
  if (navigator.onLine || event.target.matches("[data-swap]")) return;
  event.preventDefault();
  const notice = Object.assign(document.createElement("p"), {
    className: "notice error",
    textContent:
      "You are offline, so nothing was sent. It is all still here: try again in a moment.",
  });
  document.getElementById("messages").replaceChildren(notice);
  addEventListener("online", () => notice.remove(), { once: true });
});

// A double tap would send a form twice, and show the refusal of the second.
const RESEND_MS = 5000;
let sentAt = 0;

document.addEventListener("submit", (event) => {
  if (
    event.defaultPrevented || event.target.method !== "post" || event.target.matches("[data-swap]")
  ) return;
  if (Date.now() - sentAt < RESEND_MS) event.preventDefault();
  else sentAt = Date.now();
});
addEventListener("pageshow", () => (sentAt = 0));

// The reply to a form that shows a secret once must not be asked for again by a reload.
if (document.querySelector("[data-shown-once]")) history.replaceState(null, "", location.href);
