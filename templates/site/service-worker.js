{% load static %}// Shows Web Push notices.
// It caches no page, since an old table would be worse than none.

self.addEventListener("push", (event) => {
  const { text, url } = event.data.json();
  // With the match as its tag, a newer notice replaces an older one.
  const icon = "{% static 'games/icon-192.png' %}";
  const options = { body: text, tag: url, renotify: true, icon };
  event.waitUntil(self.registration.showNotification("Cardclub", options));
});

self.addEventListener("notificationclick", (event) => {
  const url = event.notification.tag;
  event.notification.close();
  const everyWindow = { type: "window", includeUncontrolled: true };
  const opening = clients.matchAll(everyWindow).then((windows) => {
    const open = windows.find((each) => each.url === url);
    return open ? open.focus() : clients.openWindow(url);
  });
  event.waitUntil(opening);
});

// A browser may replace its subscription at any time. Some do not say what the old one was,
// so push.js keeps a copy.
async function renew({ oldSubscription, newSubscription }) {
  const kept = await caches.open("push");
  const old = (await (await kept.match("/subscription"))?.json()) ?? oldSubscription;
  if (!old) return;
  const options = { userVisibleOnly: true, applicationServerKey: "{{ push_key }}" };
  const renewed = newSubscription ?? (await self.registration.pushManager.subscribe(options));
  const reply = await fetch("{% url 'renew-push' %}", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ old, new: renewed }),
  });
  if (reply.ok) await kept.put("/subscription", new Response(JSON.stringify(renewed)));
}

self.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renew(event)));
