// Turns on Web Push for this browser.

const form = document.getElementById("push");
const status = form.querySelector("[role=status]");

async function subscribe() {
  if ((await Notification.requestPermission()) !== "granted") {
    throw new Error("This browser blocks notices from this site: allow them in its settings.");
  }
  await navigator.serviceWorker.register(form.dataset.worker);
  const { pushManager } = await navigator.serviceWorker.ready;
  const { public_key: applicationServerKey } = await (await fetch(form.action)).json();
  const options = { userVisibleOnly: true, applicationServerKey };
  // A subscription that was made with another key has to go first.
  const subscription = await pushManager.subscribe(options).catch(async () => {
    await (await pushManager.getSubscription())?.unsubscribe();
    return pushManager.subscribe(options);
  });
  const reply = await fetch(form.action, {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": form.csrfmiddlewaretoken.value },
    body: JSON.stringify(subscription),
  });
  if (!reply.ok) throw new Error((await reply.json()).detail);
  // For the service worker, when the browser replaces this subscription.
  await (await caches.open("push")).put(
    "/subscription",
    new Response(JSON.stringify(subscription)),
  );
  location.assign(location.pathname);
}

if (isSecureContext && "PushManager" in window) {
  status.textContent = "Hear of your turns even when this site is closed, until you log out here.";
  form.querySelector("button").hidden = false;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    subscribe().catch((error) => (status.textContent = `Notices are not on. ${error.message}`));
  });
}
