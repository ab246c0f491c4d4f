// A thread opens where its unread messages begin, and is marked as read once it is in view.

const thread = () => document.getElementById("thread");
const isInView = () => thread() && !thread().closest("details:not([open])") && !document.hidden;
let openedAt;

function scrollToStart() {
  const start = thread().querySelector("[data-start]");
  if (!start || openedAt === thread().dataset.from) return;
  openedAt = thread().dataset.from;
  const box = start.closest(".thread");
  box.scrollTop += start.getBoundingClientRect().top - box.getBoundingClientRect().top;
}

async function markRead() {
  const { unread, url } = thread().dataset;
  if (!unread) return;
  delete thread().dataset.unread;
  const body = new URLSearchParams(new FormData(thread().closest("form")));
  body.set("read", unread);
  await fetch(url, { method: "POST", body }).catch(() => {});
  document.dispatchEvent(new Event("stale"));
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

function show() {
  showLocalTimes();
  if (!isInView()) return;
  scrollToStart();
  markRead();
}

document.addEventListener("updated", show);
show();

document.addEventListener("toggle", ({ target }) => {
  if (target.id !== "talk") return;
  if (!target.open) delete thread().dataset.from;
  show();
}, true);

// Whoever says something goes on from there, and not from where they were reading.
document.addEventListener("submit", ({ target }) => {
  if (target.id === "say") delete thread().dataset.from;
}, true);

document.addEventListener("sent", ({ target }) => {
  if (target.id !== "say" || document.querySelector("#messages .error")) return;
  target.reset();
  target.elements.key.value = crypto.getRandomValues(new Uint32Array(3)).join("-");
  document.getElementById("names").replaceChildren();
  if (location.pathname === thread().dataset.url) history.replaceState(null, "", location.pathname);
  if (!thread().dataset.from) thread().querySelector(".thread").scrollTop = 0;
});

// What has been typed of a name after an @, up to the caret.
const typedName = (input) =>
  /(?<![a-z\d])[@＠]([^@＠]{0,40})$/i.exec(input.value.slice(0, input.selectionStart))?.[1];

function nameButton(input, typed, name) {
  const button = Object.assign(document.createElement("button"), {
    type: "button",
    textContent: name,
    dir: "auto",
  });
  button.addEventListener("click", () => {
    const end = input.selectionStart;
    input.setRangeText(`${name} `, end - typed.length, end, "end");
    input.focus();
    button.parentElement.replaceChildren();
  });
  return button;
}

document.addEventListener("input", async ({ target }) => {
  if (!target.matches("#say [name=text]")) return;
  const typed = typedName(target);
  let names = [];
  if (typed !== undefined && typed.trim().split(" ").length <= 3) {
    const reply = fetch(`${thread().dataset.url}?${new URLSearchParams({ names: typed })}`);
    ({ names = [] } = await reply.then((each) => each.json()).catch(() => ({})));
  }
  if (typed !== typedName(target)) return;
  const unfinished = names.filter((name) => `${name} ` !== typed);
  document.getElementById("names").replaceChildren(
    ...unfinished.map((name) => nameButton(target, typed, name)),
  );
});
