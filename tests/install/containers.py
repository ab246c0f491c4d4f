"""docker-compose.yml, with no Docker engine: its own commands and settings, on local servers."""

import contextlib
import os
import re
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import yaml

from bench.servers import find_pg_ctl, free_port
from tests.conditions import required
from tests.servers import CARDCLUB, Installation

FILE = Path(__file__).parents[2] / "docker-compose.yml"
PASSWORD = "p@ss/word:#?% of ours"
SECRETS = {
    "POSTGRES_PASSWORD": PASSWORD,
    "CARDCLUB_SECRET_KEY": "a key that every host is given" * 2,
}


def compose_config(*flags, **variables):
    """As Compose itself reads the file."""
    has_plugin = shutil.which("docker") and succeeds(["docker", "compose", "version"])
    compose = ["docker", "compose"] if has_plugin else [shutil.which("docker-compose")]
    required(compose[0], "Docker Compose")
    environment = {key: os.environ.get(key, "") for key in ("PATH", "HOME")} | variables
    with tempfile.NamedTemporaryFile() as no_settings:
        command = [*compose, "--file", FILE, "--env-file", no_settings.name, *flags, "config"]
        return subprocess.run(command, env=environment, capture_output=True, text=True)


def succeeds(command, **options):
    return subprocess.run(command, capture_output=True, **options).returncode == 0


def configured(*flags, **variables):
    done = compose_config(*flags, **SECRETS, **variables)
    assert done.returncode == 0, done.stderr
    return yaml.safe_load(done.stdout)


class Containers(contextlib.ExitStack):
    """Runs each as a process with a folder of its own. Only hosts and ports differ from the file.

    A container's name is its service's, and then perhaps a number.
    """

    def __init__(self, services, folder, postgres_port):
        super().__init__()
        self.services, self.folder, self.running = services, folder, {}
        self.web_ports = {name: free_port() for name in ("web1", "web2")}
        self.ports = {"5432": postgres_port, "6379": free_port(), "8080": free_port()}
        self.url = f"http://localhost:{self.ports['8080']}"

    def here(self, name, text):
        webs = " ".join(f"127.0.0.1:{port}" for port in self.web_ports.values())
        text = text.replace("$$", "$").replace("dynamic a web 8000", f"to {webs}")
        text = text.replace("localhost:8000", "localhost:8080")
        text = text.replace("reverse_proxy {", "bind 127.0.0.1\nreverse_proxy {")
        text = re.sub(r"\b(postgres|redis)(?=:\d)|0\.0\.0\.0", "127.0.0.1", text)
        ports = self.ports | {"8000": self.web_ports.get(name)}
        return re.sub(r"\b(5432|6379|8000|8080)\b", lambda port: str(ports[port[0]]), text)

    def service(self, name):
        return self.services[name.rstrip("12")]

    def options(self, name, **changed):
        given = self.service(name).get("environment", {})
        settings = {key: self.here(name, value) for key, value in given.items()}
        folders = [Path(CARDCLUB).parent, Path(find_pg_ctl()).parent, os.environ["PATH"]]
        own = self.folder / name
        settings |= {"PATH": os.pathsep.join(map(str, folders)), **changed}
        # The proxy comes from loopback here, and Caddy keeps files of its own.
        settings |= {"CARDCLUB_PROXIES": "", "XDG_CONFIG_HOME": str(own), "XDG_DATA_HOME": str(own)}
        return {"env": Installation(own, **settings).environment, "cwd": own, "text": True}

    def command(self, name):
        return [self.here(name, each) for each in self.service(name)["command"]]

    def run(self, name, *command, **changed):
        options = self.options(name, **changed)
        return subprocess.run(
            command or self.command(name), capture_output=True, timeout=120, **options
        )

    def start(self, name, *more):
        with (self.folder / f"{name}.log").open("a") as log:
            self.running[name] = process = subprocess.Popen(
                [*self.command(name), *more],
                stderr=log,
                stdout=log,
                process_group=0,
                **self.options(name),
            )
        self.callback(process.wait, 30)
        self.callback(process.terminate)

    def kill(self, name):
        """With all its processes, as when its host is lost."""
        os.killpg(self.running[name].pid, signal.SIGKILL)
        self.running[name].wait()

    def stop(self, *names):
        for name in names:
            self.running[name].terminate()
        for name in names:
            self.running[name].wait(30)

    def is_healthy(self, name):
        _, *check = self.service(name)["healthcheck"]["test"]
        return succeeds([self.here(name, each) for each in check], **self.options(name))
