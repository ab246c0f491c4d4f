import pytest

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "path", ["/", "/login/", "/nothing/", "/api/v1/me/", "/api/v1/docs/", "/static/games/live.js"]
)
def test_every_reply_lets_scripts_come_only_from_the_site(client, path):
    header = client.get(path).headers["Content-Security-Policy"]
    policy = {name: allowed for name, *allowed in map(str.split, header.split(";"))}
    assert policy.get("script-src", policy["default-src"]) == ["'self'"]
    assert policy["form-action"] == ["'self'"]
    assert policy["frame-ancestors"] == policy["object-src"] == policy["base-uri"] == ["'none'"]
