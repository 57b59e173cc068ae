"""What a phone's page needs around it: a real ntfy server, and a static host with the exported files."""

import functools
import json
import shutil
import socket
import tempfile
import threading
import urllib.request
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from machine import eventually


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Relay:
    """Each start has a new cache file, so a restart makes it forget everything."""

    def __init__(self, machine):
        self.machine = machine
        self.program = shutil.which("ntfy") or pytest.skip("without ntfy (install micromamba)")
        self.address = f"127.0.0.1:{free_port()}"
        self.url = "http://" + self.address

    def start(self, *options, burst=1_000_000):
        """Tests poll far more often than the usual rate allows."""
        limits = ["--visitor-request-limit-burst", str(burst), *options]
        # With its cache in memory, ntfy can answer overlapping requests with "table is locked".
        cache = ["--cache-file", f"{tempfile.mkdtemp(dir=self.machine.home)}/cache.db"]
        self.server = self.machine.spawn(self.program, "serve", "--listen-http", self.address, *cache, *limits)
        eventually(lambda: self.machine.run("curl", "-sf", self.url + "/v1/health").returncode == 0)

    def stop(self):
        self.server.kill()
        self.server.wait()

    def restart(self, *options, **limits):
        self.stop()
        self.start(*options, **limits)

    def fetch(self, path, body=None):
        with urllib.request.urlopen(f"{self.url}/{path}", body and body.encode()) as reply:
            return reply.read().decode()

    def events(self, topic, options="&sched=1"):
        return [json.loads(line) for line in self.fetch(f"{topic}/json?poll=1{options}").splitlines()]

    def delivered(self, topic):
        return [event for event in self.events(topic, "") if event["event"] == "message"]

    def waiting(self, topic):
        delivered = [event["id"] for event in self.events(topic, "")]
        return [event for event in self.events(topic) if event["id"] not in delivered]

    def put(self, topic, slot, text):
        self.fetch(f"{topic}/{slot}?delay=3d", text)

    def messages_used(self):
        return json.loads(self.fetch("v1/account"))["stats"]["messages"]


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class Host:
    """It serves the files from a folder below its root, as many hosts do."""

    def __init__(self, machine):
        self.root = machine.home / "site"
        self.folder = self.root / "vigil"
        machine.ctl("app", "export", str(self.folder))
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/vigil/"
        self.server = None

    def start(self):
        handler = functools.partial(QuietHandler, directory=self.root)
        self.server = ThreadingHTTPServer(("127.0.0.1", self.port), handler)
        threading.Thread(target=self.server.serve_forever, args=[0.02]).start()

    def stop(self):
        if self.server:
            self.server.shutdown()
            self.server.server_close()
        self.server = None


def pair(machine, relay, host, *options):
    return json.loads(machine.ctl("app", "pair", relay.url, "--url", host.url, "--json", *options))


class Phone:
    """A paired page in Chromium, whose service worker has stored the files."""

    def __init__(self, context, machine, pairing):
        self.context = context
        self.machine = machine
        self.link = pairing["link"]
        self.alerts = pairing["alerts"]["topic"]
        self.page = context.new_page()
        self.page.goto(self.link)
        self.page.get_by_role("timer").wait_for()
        eventually(lambda: self.page.evaluate("() => Boolean(navigator.serviceWorker.controller)"))
        # The first round shows the view before it posts, and a test would count that post as its own.
        self.wait_for_round()
        self.standing = self.page.get_by_role("button", name="Computer last heard")

    def kept(self, member, store="kept"):
        script = """([member, store]) => new Promise((resolve) => {
            indexedDB.open("vigil").onsuccess = ({ target: { result: database } }) => {
                database.transaction(store).objectStore(store).get(member).onsuccess = ({ target }) => {
                    resolve(JSON.parse(JSON.stringify(target.result ?? null)));
                    database.close();
                };
            };
        })"""
        return self.page.evaluate(script, [member, store])

    def keep(self, member, value):
        script = """([member, value]) => new Promise((resolve) => {
            indexedDB.open("vigil").onsuccess = ({ target: { result: database } }) => {
                database.transaction("kept", "readwrite").objectStore("kept").put(value, member).onsuccess = resolve;
                database.close();
            };
        }).then(() => null)"""
        self.page.evaluate(script, [member, value])

    def exchange(self):
        """Has the page talk to the relay now, and waits for the end of that."""
        self.page.evaluate("() => dispatchEvent(new Event('online'))")
        self.wait_for_round()

    def wait_for_round(self):
        self.page.evaluate("() => navigator.locks.request('courier', () => {})")

    def settle(self):
        self.exchange()
        self.machine.ctl("app", "check")
        self.exchange()
