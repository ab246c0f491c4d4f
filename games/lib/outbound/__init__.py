"""Email and HTTP requests that the server sends."""
