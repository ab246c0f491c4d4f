// A thread is marked as read once it is in view, and its form is cleared once a message has gone.

function markRead() {
  const thread = document.getElementById("thread");
  if (!thread?.dataset.unread || thread.closest("details:not([open])") || document.hidden) return;
  const body = new URLSearchParams(new FormData(thread.querySelector("form")));
  body.set("read", thread.dataset.unread);
  delete thread.dataset.unread;
  document.getElementById("unread")?.replaceChildren();
  fetch(thread.dataset.url, { method: "POST", body }).catch(() => {});
}

function showLocalTimes() {
  const style = {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "2-digit",
    minute: "2-digit",
  };
  for (const time of document.querySelectorAll("time[data-local]")) {
    time.textContent = new Date(time.dateTime).toLocaleString([], style);
  }
}

document.addEventListener("toggle", markRead, true);
document.addEventListener("updated", markRead);
document.addEventListener("updated", showLocalTimes);
showLocalTimes();

document.addEventListener("sent", ({ target }) => {
  if (target.id !== "say" || document.querySelector("#messages .error")) return;
  target.reset();
  target.elements.key.value = crypto.getRandomValues(new Uint32Array(3)).join("-");
});
