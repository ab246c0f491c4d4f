// Keeps a page up to date, and sends its buttons without a reload. Every page works without it.
//
// A page with `data-live` is fetched again when the server has news of it, or only the part with a
// `data-source`. Only the `data-region`s that differ are replaced, so a card that is half chosen
// stays chosen while others move. htmx would swap as well, but the waiting, the order of replies
// and the guard against stray taps are most of this file, and would all stay.

const WAIT_SECONDS = 55;
const HIDDEN_SECONDS = 45;
const RETRY_SECONDS = 3;
const REQUEST_SECONDS = 15;
// Some things change with no news, such as the day. Pages that opened together do not ask together.
const OLD_MS = (40 + 20 * Math.random()) * 60 * 1000;
// A tap that lands this soon after new buttons appear was aimed at the old ones.
const SETTLE_MS = 400;
// A wait that is broken off for this reason needs no fetch: the page is as new as can be.
const ANSWERED = "answered";
const WOKEN = "woken";

const main = document.querySelector("main");
const messages = document.getElementById("messages");
let served = regionsOf(main);
let requests = 0;
let shownAt = Date.now();
let isSending = false;
let wantsFocus = false;
let interruption = new AbortController();

function regionsOf(root) {
  const markup = (region) =>
    region.outerHTML.replace(/(csrfmiddlewaretoken" value=|<time .*?>)[^<]*/g, "$1");
  return new Map(
    [...root.querySelectorAll("[data-region]")].map((each) => [each.id, markup(each)]),
  );
}

function fetchWithin(seconds, url, options = {}, controller = new AbortController()) {
  setTimeout(() => controller.abort(), seconds * 1000);
  return fetch(url, { ...options, signal: controller.signal });
}

function parse(html) {
  return new DOMParser().parseFromString(html, "text/html");
}

function say(text, { isOffline = true } = {}) {
  const notice = Object.assign(document.createElement("p"), {
    className: "notice error",
    textContent: text,
  });
  notice.toggleAttribute("data-offline", isOffline);
  messages.replaceChildren(notice);
}

function showCount({ waiting = "", watch = "" }) {
  document.body.dataset.watch = watch;
  document.body.dataset.waiting &&= waiting;
  document.title = (Number(waiting) ? `(${waiting}) ` : "") +
    document.title.replace(/^\(\d+\) /, "");
  navigator.setAppBadge?.(Number(waiting)).catch(() => {});
}

function settle(region) {
  const buttons = region.querySelectorAll(
    "[data-swap] button, .outcome .button, .outcome button, #moves .button",
  );
  buttons.forEach((button) => button.setAttribute("aria-disabled", "true"));
  setTimeout(() => buttons.forEach((button) => button.removeAttribute("aria-disabled")), SETTLE_MS);
}

// A choice counts as saved only once the server has sent it back.
function markIfChanged(select) {
  const saved = [...select.options].find((option) => option.defaultSelected) ?? select.options[0];
  select.toggleAttribute("data-changed", !saved.selected);
}

function replace(old, fresh) {
  const wasOpen = [old, ...old.querySelectorAll("details")].filter((each) => each.open && each.id);
  const scrolled = old.querySelector(".panel, .thread, .scroll")?.scrollTop;
  wantsFocus ||= old.contains(document.activeElement);
  old.replaceWith(fresh);
  for (const select of old.querySelectorAll("select[data-changed]")) {
    const twin = fresh.querySelector(`select[name="${select.name}"]`);
    if (![...(twin?.options ?? [])].some((option) => option.value === select.value)) continue;
    twin.value = select.value;
    markIfChanged(twin);
  }
  fresh.querySelector(".panel, .thread, .scroll")?.scrollTo({ top: scrolled });
  for (const { id } of wasOpen) document.getElementById(id)?.setAttribute("open", "");
  settle(fresh);
}

function restoreFocus() {
  const target = main.querySelector("[data-focus], #moves input[type=radio], #moves button");
  if (document.activeElement !== document.body) wantsFocus = false;
  if (wantsFocus && target) target.focus({ preventScroll: !target.matches("[data-focus]") });
}

// Not by innerText, which would have a slow phone lay out a board that playback is about to cover.
function announce(news) {
  const status = document.getElementById("status")?.cloneNode(true);
  status?.querySelector(".if-playing-back")?.remove();
  document.getElementById("announcer").textContent = [...news, status].map((line) =>
    line?.textContent
  ).join(" ");
}

function swap(fresh, regions) {
  for (const [id, markup] of regions) {
    if (!served.has(id) || markup === served.get(id)) continue;
    replace(document.getElementById(id), fresh.getElementById(id));
    served.set(id, markup);
  }
}

function show(html) {
  const page = parse(html);
  shownAt = Date.now();
  const fresh = page.querySelector("main");
  const regions = regionsOf(fresh);
  const token = fresh.querySelector("[name=csrfmiddlewaretoken]")?.value;
  const news = [...fresh.querySelectorAll("[data-n]")].filter((line) =>
    +line.dataset.n > +main.dataset.seen
  );

  if ([...regions.keys()].join() !== [...served.keys()].join()) {
    replace(document.getElementById("content"), page.getElementById("content"));
    scrollTo(0, 0);
    served = regions;
  } else swap(page, regions);

  const notices = page.getElementById("messages").children;
  if (notices.length || news.length) messages.replaceChildren(...notices);
  if (news.length) announce(news.slice(-5));
  for (const key of Object.keys(main.dataset)) delete main.dataset[key];
  Object.assign(main.dataset, fresh.dataset);
  showCount(page.body.dataset);
  // A login in another tab changes the token, even where the region around it has not changed.
  for (const input of main.querySelectorAll("[name=csrfmiddlewaretoken]")) input.value = token;
  document.dispatchEvent(new Event("updated"));
  restoreFocus();
}

// The server goes by these, since a reply that it sent may never have been shown.
function whatIsShown() {
  const headers = main.dataset.seen ? { "Cardclub-Shown": main.dataset.seen } : {};
  // With this, a button's reply is the page itself, and not a redirect to it.
  headers["Cardclub-Page"] = location.pathname;
  const from = document.getElementById("thread")?.dataset.from;
  if (from) headers["Cardclub-From"] = from;
  return headers;
}

async function load(url, options) {
  const request = ++requests;
  const reply = await fetchWithin(REQUEST_SECONDS, url, { ...options, headers: whatIsShown() });
  const html = await reply.text();
  if (reply.status >= 500 || (reply.status === 429 && !options)) throw new Error(reply.statusText);
  if (!reply.ok && options) {
    say(parse(html).getElementById("refusal").textContent, { isOffline: false });
  } else if (!reply.ok) location.reload();
  else if (
    !reply.headers.has("Content-Location") && new URL(reply.url).pathname !== location.pathname
  ) location.assign(reply.url);
  // An older reply must not paint over a newer one.
  else if (request === requests) show(html);
}

async function send(form, button) {
  const body = new URLSearchParams(new FormData(form));
  if (button?.name) body.append(button.name, button.value);
  isSending = true;
  form.setAttribute("aria-busy", "true");
  button?.classList.add("pressed");
  messages.replaceChildren();
  let outcome;
  try {
    await load(button?.getAttribute("formaction") ?? form.action, { method: "POST", body });
    outcome = ANSWERED;
    form.dispatchEvent(new Event("sent", { bubbles: true }));
  } catch {
    // It is not sent again by itself: by then the player may mean something else.
    say(
      "No answer from the server, so that may not have gone through. " +
        "The page will show whether it did.",
    );
  } finally {
    isSending = false;
    form.removeAttribute("aria-busy");
    button?.classList.remove("pressed");
    interruption.abort(outcome);
  }
}

function pause(seconds) {
  return new Promise((resolve) => {
    setTimeout(resolve, seconds * 1000);
    interruption.signal.addEventListener("abort", resolve);
  });
}

const isFollowing = () => "live" in main.dataset && !document.hidden;

// Each holds a token for something that the page shows. The body's is for the count in its title.
function watched() {
  const own = isFollowing() ? [main, ...main.querySelectorAll("[data-watch]")] : [];
  return [document.body, ...own].filter((each) => each.dataset.watch);
}

// Returns those that are stale. With `data-wait`, the page is so after that long anyway.
async function hearNews() {
  const own = watched();
  const isTimed = isFollowing() && main.dataset.wait;
  // A browser opens few connections to one site, so only the tab in view may hold one.
  const wait = document.hidden ? 1 : Number(isTimed || WAIT_SECONDS);
  if (!own.length) return pause(wait).then(() => (isTimed ? [main] : []));
  const query = new URLSearchParams([
    ["wait", wait],
    ...own.map((e) => ["watch", e.dataset.watch]),
  ]);
  const asking = new AbortController();
  interruption.signal.addEventListener("abort", () => asking.abort());
  const reply = await fetchWithin(wait + REQUEST_SECONDS, `/news/?${query}`, {}, asking);
  if (!reply.ok) throw new Error(reply.statusText);
  const { stale } = await reply.json();
  const isOld = isFollowing() && Date.now() - shownAt > OLD_MS;
  return (isTimed || isOld) && !stale.length ? [main] : stale.map((n) => own[n]);
}

async function refreshCount() {
  const reply = await fetchWithin(REQUEST_SECONDS, "/waiting/");
  if (!reply.ok) throw new Error(reply.statusText);
  showCount(await reply.json());
}

async function refreshPart(source) {
  const request = requests;
  const reply = await fetchWithin(REQUEST_SECONDS, source, { headers: whatIsShown() });
  if (!reply.ok || reply.redirected) return refresh();
  const part = parse(await reply.text());
  if (request !== requests) return;
  swap(part, regionsOf(part));
  document.dispatchEvent(new Event("updated"));
}

async function refresh() {
  if (!isFollowing()) return refreshCount();
  if (isSending) return;
  const { since } = main.dataset;
  await load(since ? `${location.pathname}?since=${since}` : location.href);
}

async function catchUp(stale) {
  const sources = stale.map((each) => each.dataset.source);
  if (sources.includes(undefined) || (sources.length && location.search)) await refresh();
  else await Promise.all(sources.map(refreshPart));
}

async function watch() {
  let isStale = false;
  while ("live" in main.dataset || watched().length) {
    const { signal } = (interruption = new AbortController());
    const began = Date.now();
    try {
      await catchUp(isStale ? [main] : await hearNews());
      if (isStale) messages.querySelector("[data-offline]")?.remove();
      // The least pause keeps a server that cannot hold a reply from being flooded.
      await pause(
        document.hidden ? HIDDEN_SECONDS : isSending ? 1 : 0.25 - (Date.now() - began) / 1000,
      );
      isStale = signal.aborted && signal.reason === WOKEN;
    } catch {
      isStale ||= signal.reason !== ANSWERED;
      if (signal.aborted) continue;
      if ("live" in main.dataset && !messages.querySelector("[data-offline]")) {
        say("No connection. Trying again…");
      }
      await pause(RETRY_SECONDS);
    }
  }
}

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-swap]")) return;
  event.preventDefault();
  if (!isSending) send(event.target, event.submitter);
});
document.addEventListener(
  "change",
  ({ target }) => target.matches("select") && markIfChanged(target),
);
document.addEventListener("played", () => {
  settle(document.getElementById("outcome"));
  settle(document.getElementById("board"));
  restoreFocus();
});
messages.addEventListener("click", () => messages.replaceChildren());
document.addEventListener("click", (event) => {
  if (event.target.closest("[aria-disabled=true]")) event.preventDefault();
});
// A key that is held down would press each new button as it took the focus.
document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});

// A script that has changed something on the server says so, and leaves the regions to the server.
document.addEventListener("stale", () => interruption.abort(WOKEN));

// A phone that wakes has lost its request without being told.
for (const name of ["visibilitychange", "online", "pageshow"]) {
  addEventListener(
    name,
    (event) => (name !== "pageshow" || event.persisted) && interruption.abort(WOKEN),
    true,
  );
}
watch();
