"""Middleware that takes a client's address and scheme from a proxy, and from nobody else."""

from functools import lru_cache
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from config.http.types import Application, Message, Receive, Send


class TrustedProxyMiddleware:
    def __init__(self, application: Application) -> None:
        inner: Any = application
        trusted = [str(network) for network in settings.TRUSTED_PROXIES]
        self.application: Any = ProxyHeadersMiddleware(inner, trusted)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        # A proxy that names no scheme would otherwise be sent round in redirects for ever.
        if settings.SECURE_SSL_REDIRECT and scope["client"] and _is_proxy(scope["client"][0]):
            scope["scheme"] = "https"
        await self.application(scope, receive, send)


@lru_cache
def _is_proxy(address: str) -> bool:
    return any(ip_address(address) in network for network in settings.TRUSTED_PROXIES)
