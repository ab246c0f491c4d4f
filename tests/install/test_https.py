"""Behind Caddy, which ends TLS."""

import re
import shutil
import ssl
import subprocess

import httpx
import pytest
import trustme

from bench.servers import free_port
from tests.conditions import eventually, required
from tests.people import PASSWORD
from tests.servers import Installation

CADDYFILE = """
{{
    admin off
    auto_https off
}}
https://localhost:{outer} {{
    bind 127.0.0.1
    tls site.pem site.pem
    reverse_proxy 127.0.0.1:{inner} {{
        # As nginx does unless it is told otherwise.
        header_up Host 127.0.0.1:{inner}
    }}
}}
"""


@pytest.fixture
def site(tmp_path):
    caddy, authority = required(shutil.which("caddy"), "Caddy"), trustme.CA()
    inner, outer = free_port(), free_port()
    authority.issue_cert("localhost").private_key_and_cert_chain_pem.write_to_path(
        tmp_path / "site.pem"
    )
    (tmp_path / "Caddyfile").write_text(CADDYFILE.format(inner=inner, outer=outer))
    authority.configure_trust(tls := ssl.create_default_context())
    url = f"https://localhost:{outer}"

    def visitor(address):
        transport = httpx.HTTPTransport(verify=tls, local_address=address)
        return httpx.Client(base_url=url, transport=transport, trust_env=False, timeout=30)

    installation = Installation(tmp_path, CARDCLUB_URL=url, CARDCLUB_LOG="requests")
    proxy = subprocess.Popen([caddy, "run"], cwd=tmp_path, env={"HOME": str(tmp_path)})
    try:
        with installation.serving(port=inner) as server:
            yield server, url, visitor
    finally:
        proxy.terminate()
        proxy.wait(30)


def test_checks_links_cookies_and_addresses_are_right(site):
    server, url, visitor = site
    server.installation.printed("check", "--deploy", "--fail-level", "DEBUG")

    ada = visitor("127.0.0.2")
    form = ada.get("/signup/")
    fields = {
        "username": "ada",
        "password": PASSWORD,
        "csrfmiddlewaretoken": ada.cookies["csrftoken"],
    }
    signed_up = ada.post("/signup/", data=fields, headers={"Origin": url})
    assert (signed_up.status_code, signed_up.headers["Location"]) == (302, "/")
    assert all("Secure" in cookie for cookie in signed_up.headers.get_list("Set-Cookie"))
    assert "max-age" in form.headers["Strict-Transport-Security"]

    ada.headers.update({"Origin": url, "X-CSRFToken": ada.cookies["csrftoken"]})
    for slug in ("oak", "elm"):
        founded = ada.post("/api/v1/clubs/", json={"slug": slug, "name": slug}).json()
        assert founded["invite_url"].startswith(f"{url}/join/")
    assert ada.get("/api/v1/clubs/?limit=1").json()["next"].startswith(f"{url}/api/v1/clubs/?")

    forged = {"X-Forwarded-For": "203.0.113.9"}
    visitor("127.0.0.3").get("/rules/", headers=forged)
    unproxied = visitor("127.0.0.4").get(f"{server.url}/rules/?a=1", headers=forged)
    assert unproxied.headers["Location"] == f"{url}/rules/?a=1"
    eventually(lambda: "127.0.0.4" in server.output)
    addresses = set(re.findall(r"config.logs: (\S+)", server.output))
    assert addresses == {"127.0.0.1", "127.0.0.2", "127.0.0.3", "127.0.0.4"}

    # A proxy that does not say which scheme it was reached by.
    assert visitor("127.0.0.1").get(f"{server.url}/rules/").status_code == 200
