"""A user's home in a temporary folder, with a real daemon and a real server."""

import json
import os
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit

ROOT = Path(__file__).resolve().parents[2]
BINARIES = Path(os.environ.get("VIGIL_BINARIES", ROOT / ".build/debug"))
ZONE = "Europe/Berlin"


def eventually(condition, seconds=20):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "The condition never came true."
        time.sleep(0.02)
    return value


def launch_chromium(playwright):
    return playwright.chromium.launch(executable_path=shutil.which("chromium"))


class Machine:
    def __init__(self):
        self.home = Path(tempfile.mkdtemp(prefix="vigil-app-"))
        self.environment = {
            "HOME": str(self.home),
            "XDG_RUNTIME_DIR": str(self.home),
            "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={self.home}/no-bus",
            "TZ": ZONE,
            "LANG": "C.UTF-8",
            "PATH": f"{self.home}/bin:{BINARIES}:/usr/bin:/bin",
        }
        self.children = []
        self.start_daemon()

    def close(self):
        for child in self.children:
            child.kill()
            child.communicate()
        shutil.rmtree(self.home)

    def spawn(self, *command):
        child = subprocess.Popen(command, env=self.environment, text=True, stdout=subprocess.PIPE, stderr=self.log())
        self.children.append(child)
        return child

    def log(self):
        return open(self.home / "log", "a")

    def start_daemon(self):
        self.daemon = self.spawn("vigild")
        eventually(lambda: self.run("ctl", "status").returncode == 0)

    def stop_daemon(self):
        self.daemon.terminate()
        self.daemon.wait()

    def start_server(self, *options):
        """Returns the address that lets a browser in."""
        self.server = self.spawn("vigil-app", *options)
        assert self.server.stdout.readline().startswith("Ready")
        self.url = json.loads(self.ctl("app", "--no-open", "--json"))["url"]
        self.port = urlsplit(self.url).port
        self.origin = f"http://127.0.0.1:{self.port}"
        self.secret = self.url.split("#key=")[1]
        return self.url

    def stop_server(self):
        self.server.kill()
        self.server.wait()

    def run(self, *command, text=None):
        return subprocess.run(command, env=self.environment, input=text or "", text=True, capture_output=True)

    def ctl(self, *words, text=None):
        result = self.run("ctl", *words, text=text)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def request(self, **request):
        with socket.socket(socket.AF_UNIX) as connection:
            connection.connect(str(self.home / "vigil/socket"))
            connection.sendall(json.dumps(request).encode() + b"\n")
            reply = json.loads(connection.makefile().readline())
        assert reply["ok"], reply
        return reply.get("value", reply)

    def get(self, pointer):
        return self.request(get=pointer)

    def records(self, kind):
        return sorted(self.get("/" + kind).values(), key=lambda record: record["number"])

    def texts(self, kind):
        return [record["text"] for record in self.records(kind)]

    def drafts(self):
        return [path.read_text() for path in self.home.glob(".local/share/vigil/drafts/*.json")]

    def install_program(self, name, script):
        path = self.home / "bin" / name
        path.parent.mkdir(exist_ok=True)
        path.write_text("#!/bin/sh\n" + script)
        path.chmod(0o700)
