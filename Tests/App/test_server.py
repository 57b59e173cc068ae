"""Who gets in, the limits, and how the server starts and ends."""

import http.client
import json
import os
import re
import socket
import struct
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

from machine import Machine, eventually
from screen import box, enter, set_visibility, visit

START = '{"action":"start"}'
ROUTES = [("POST", "/api/request"), ("GET", "/api/events"), ("GET", "/api/drafts"), ("POST", "/api/drafts")]


def ask(machine, method="POST", path="/api/request", body=START, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", machine.port, timeout=10)
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    headers.setdefault("Authorization", f"Bearer {machine.secret}")
    connection.request(method, path, body if method == "POST" else None, headers)
    return connection.getresponse()


def is_idle(machine):
    return machine.get("/timers/fast/phase") == "idle"


def open_with_ctl(machine):
    """Returns what the browser would have been started with, and what ctl printed."""
    machine.install_program("xdg-open", 'echo "$@" >~/opened')
    printed = machine.ctl("app")
    return (machine.home / "opened").read_text().strip(), printed


@pytest.mark.parametrize("method, path", ROUTES)
@pytest.mark.parametrize("authorization", ["", "Bearer ", "Bearer " + "0" * 48])
def test_nothing_is_served_without_the_secret(machine, method, path, authorization):
    assert ask(machine, method, path, Authorization=authorization).status == 401
    assert is_idle(machine)


@pytest.mark.parametrize(
    "headers", [{"Host": "rebound.example"}, {"Origin": "http://127.0.0.1:1"}, {"Origin": "null"}, {"Host": ""}]
)
def test_another_host_or_origin_is_refused_even_with_the_secret(machine, headers):
    assert ask(machine, **headers).status == 403
    assert ask(machine, "GET", "/", **headers).status == 403
    assert is_idle(machine)


@pytest.mark.parametrize("path", ["/../socket", "/%2e%2e/app/app.js", "//app.js", "/app.js/"])
def test_only_the_pages_own_files_are_served(machine, path):
    assert ask(machine, "GET", path).status == 404


def test_no_body_is_read_without_the_secret(machine):
    assert ask(machine, "GET", "/app.js", Authorization="", Content_Length="1000000").status == 401


def test_a_request_that_is_too_large_is_refused_before_it_is_sent(machine):
    response = ask(machine, body="", Content_Length=str(5 << 20))
    assert response.status == 413
    assert b"4 MiB" in response.read()
    assert ask(machine, body="", Transfer_Encoding="chunked").status == 411
    assert ask(machine, Cookie="x" * 70_000).status == 431


@pytest.mark.parametrize("body", ["", "{", START + "\n" + START, "[" * 100_000, b"\xff"])
def test_what_is_not_one_request_is_refused(machine, body):
    assert ask(machine, body=body).status == 400
    assert is_idle(machine)


@pytest.mark.parametrize("name", ["../../config", "", "A", "a" * 129, 7])
def test_a_draft_cannot_name_a_file(machine, name):
    assert ask(machine, path="/api/drafts", body=json.dumps({"name": name, "value": "text"})).status == 400


def test_a_draft_is_private_and_a_purge_names_it(machine):
    ask(machine, path="/api/drafts", body='{"name":"entry","value":"text"}')

    assert (machine.home / ".local/share/vigil/drafts/app-entry.json").stat().st_mode & 0o077 == 0
    assert "app-entry.json" in machine.run("ctl", "send", "purge", "confirm=true").stderr


def test_only_the_server_has_a_port_and_only_on_loopback(machine):
    def listening(process):
        sockets = {os.readlink(path) for path in Path(f"/proc/{process.pid}/fd").iterdir()}
        rows = [line.split() for table in ["tcp", "tcp6"] for line in open("/proc/net/" + table) if "sl" not in line]
        return [row[1] for row in rows if f"socket:[{row[9]}]" in sockets]

    assert listening(machine.daemon) == []
    assert listening(machine.server) == [f"0100007F:{machine.port:04X}"]


def test_the_secret_is_in_no_command_line_and_no_log(context, machine):
    address, printed = open_with_ctl(machine)
    page = context.new_page()
    page.goto(address)

    expect(page.get_by_role("timer")).to_be_visible()
    assert "#" not in page.url
    server = Path(f"/proc/{machine.server.pid}")
    places = [address, printed, (server / "cmdline").read_text(), (machine.home / "log").read_text()]
    assert [place for place in places if machine.secret in place] == []


def test_a_ticket_works_once(browser, context, machine):
    address, _ = open_with_ctl(machine)
    first = context.new_page()
    first.goto(address)
    expect(first.get_by_role("timer")).to_be_visible()

    with browser.new_context() as other:
        second = other.new_page()
        second.goto(address)
        expect(second.get_by_role("heading", name="has not been let in")).to_be_visible()
        second.goto(machine.url)
        expect(second.get_by_role("timer")).to_be_visible()


@pytest.mark.skipif(os.getuid() != 0, reason="without a second user (run as root)")
def test_another_user_can_neither_redeem_nor_spoil_a_ticket(machine):
    ticket = open_with_ctl(machine)[0].split("=")[1]
    curl = ["curl", "-s", "--noproxy", "*", "-d", "", "-H", f"Authorization: Ticket {ticket}"]
    curl.append(machine.origin + "/api/secret")

    assert "Only the user" in subprocess.check_output(curl, user=4343, text=True)
    assert machine.secret in subprocess.check_output(curl, text=True)


class OtherSite(BaseHTTPRequestHandler):
    """An empty page, or for a stream of events a pretence of the app's server."""

    def do_GET(self):
        self.server.asked.append(self.path)
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b'data: {"server":"guessed","isDaemonAway":false,"zone":"UTC"}\n\n')

    def do_POST(self):
        self.server.asked.append(self.path)

    def log_message(self, *_):
        pass


@pytest.fixture
def other_site():
    sites = []

    def start(port=0):
        site = ThreadingHTTPServer(("127.0.0.1", port), OtherSite)
        site.asked = []
        sites.append(site)
        threading.Thread(target=site.serve_forever, args=[0.02]).start()
        return site

    yield start
    for site in sites:
        site.shutdown()
        site.server_close()


def test_another_page_in_the_same_browser_can_neither_read_nor_act(page, machine, other_site):
    other = page.context.new_page()
    other.goto(f"http://127.0.0.1:{other_site().server_port}/")
    attempts = """async ([origin, body]) => {
        const outcome = (request) => request.then((response) => response.type, () => "failed");
        const frame = Object.assign(document.createElement("iframe"), { src: origin });
        await new Promise((resolve) => { frame.onload = resolve; document.body.append(frame); });
        return [
            await outcome(fetch(origin + "/api/request", { method: "POST", body, credentials: "include" })),
            await outcome(fetch(origin + "/api/request", { method: "POST", body, mode: "no-cors" })),
            localStorage.length + document.cookie.length,
        ];
    }"""

    assert other.evaluate(attempts, [machine.origin, START]) == ["failed", "failed", 0]
    assert other.frames[1].locator("#app").count() == 0
    assert is_idle(machine)


def test_a_page_tells_nothing_to_whoever_takes_its_port(page, machine, other_site):
    visit(page, "To-dos")
    expect(page.get_by_text("Nothing to do")).to_be_visible()
    machine.stop_server()
    expect(page.get_by_role("alert")).to_contain_text("lost its connection")
    squatter = other_site(machine.port)
    eventually(lambda: len(squatter.asked) >= 2)

    enter(page, "Add a to-do", "Private")

    expect(page.get_by_text("cannot be reached")).to_be_visible()
    expect(box(page, "Add a to-do")).to_have_value("Private")
    assert set(squatter.asked) == {"/api/events"}


def test_nor_does_a_page_that_was_hidden_meanwhile(context, machine, other_site):
    pages = [context.new_page() for _ in range(2)]
    for page in pages:
        page.goto(machine.url)
        expect(page.get_by_role("timer")).to_be_visible()
        set_visibility(page, "hidden")
    machine.stop_server()
    squatter = other_site(machine.port)

    set_visibility(pages[1], "visible")

    expect(pages[1].get_by_role("alert")).to_contain_text("lost its connection")
    assert set(squatter.asked) == {"/api/events"}


def test_a_page_comes_back_though_its_request_for_the_lock_is_never_settled(page, machine):
    page.evaluate("() => { navigator.locks.request = () => new Promise(() => { window.hasAsked = true; }); }")
    set_visibility(page, "hidden")
    page.wait_for_function("() => window.hasAsked")
    set_visibility(page, "visible")

    machine.ctl("start")

    expect(page.get_by_role("button", name="End fast")).to_be_visible()


def test_hidden_pages_do_not_use_up_the_browsers_six_connections(context, machine):
    for _ in range(8):
        page = context.new_page()
        page.goto(machine.url)
        expect(page.get_by_role("timer")).to_be_visible()
        set_visibility(page, "hidden")


def test_the_server_ends_when_its_last_page_has_closed(context, machine):
    machine.stop_server()
    page = context.new_page()
    page.goto(machine.start_server("--idle", "4s"))
    machine.ctl("start")
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"0:00:(09|[1-5]\d)"))
    assert machine.server.poll() is None

    page.close()

    assert machine.server.wait(timeout=20) == 0
    assert not (machine.home / "vigil/socket.app").exists()


def test_ctl_starts_one_server_however_many_ask():
    machine = Machine()
    asking = [machine.spawn("ctl", "app", "--no-open") for _ in range(6)]
    addresses = {child.stdout.read() for child in asking}
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(str(machine.home / "vigil/socket.app"))
        server, _, _ = struct.unpack("3i", connection.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12))
    os.kill(server, 15)
    machine.close()

    assert len(addresses) == 1
    assert addresses.pop().startswith("http://127.0.0.1:")


def test_a_browser_that_cannot_be_opened_is_told(machine):
    machine.install_program("xdg-open", "exit 3")

    result = machine.run("ctl", "app")

    assert result.returncode == 1
    assert "--no-open" in result.stderr
