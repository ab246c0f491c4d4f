{% load static %}// Shows Web Push notices. It caches nothing, since an old table would be worse than none.

self.addEventListener("push", (event) => {
  const { text, url } = event.data.json();
  // With the match as its tag, a newer notice replaces an older one.
  const options = { body: text, tag: url, renotify: true, icon: "{% static 'games/icon-192.png' %}" };
  event.waitUntil(self.registration.showNotification("Cardclub", options));
});

self.addEventListener("notificationclick", (event) => {
  const url = event.notification.tag;
  event.notification.close();
  const opening = clients.matchAll({ type: "window", includeUncontrolled: true }).then((windows) => {
    const open = windows.find((each) => each.url === url);
    return open ? open.focus() : clients.openWindow(url);
  });
  event.waitUntil(opening);
});
