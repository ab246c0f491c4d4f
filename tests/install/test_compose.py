"""docker-compose.yml as Compose reads it. test_hosts.py runs it."""

import json
import os
import shutil
import subprocess

import pytest

from tests.conditions import required
from tests.install.containers import SECRETS, compose_config, configured


@pytest.mark.parametrize("lacking", SECRETS)
def test_there_is_no_default_secret(lacking):
    done = compose_config(**{name: value for name, value in SECRETS.items() if name != lacking})
    assert (done.returncode != 0, lacking in done.stderr) == (True, True)


def test_only_the_https_profile_listens_beyond_loopback():
    url = "https://cards.example.org"
    services = configured("--profile", "https", CARDCLUB_URL=url)["services"]
    assert services.pop("https")["environment"]["ADDRESS"] == url
    assert services["web"]["environment"]["CARDCLUB_URL"] == url
    ports = [port for each in services.values() for port in each.get("ports", ())]
    assert ["127.0.0.1" in str(port) for port in ports] == [True]


def test_caddy_takes_the_address_with_a_last_slash_finds_every_web_and_sees_ipv6_visitors():
    required(shutil.which("caddy"), "Caddy")
    config = configured("--profile", "https", CARDCLUB_URL="https://cards.example.org/")
    https = config["services"]["https"]
    reading = "caddy adapt --adapter caddyfile --config /dev/stdin"
    command = [
        each.replace("$$", "$").replace("caddy run --adapter caddyfile --config -", reading)
        for each in https["command"]
    ]
    printed = subprocess.check_output(command, env=os.environ | https["environment"])
    (route,) = json.loads(printed)["apps"]["http"]["servers"]["srv0"]["routes"]
    assert route["match"] == [{"host": ["cards.example.org"]}]
    proxy = route["handle"][0]["routes"][0]["handle"][0]
    assert proxy["dynamic_upstreams"] == {"name": "web", "port": "8000", "source": "a"}
    assert any(config["networks"].get(name, {}).get("enable_ipv6") for name in https["networks"])
