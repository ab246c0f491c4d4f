"""The middleware around every request, for Django and for ASGI."""
