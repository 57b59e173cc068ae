"""The manifest, the service worker, and how the phone's own parts look."""

import base64
import hashlib
import os
import shutil
import time

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import invented
from machine import eventually
from phone import Phone, pair
from screen import enter, press, visit
from test_looks import OVERFLOWING, PICTURES


def digest(path):
    return base64.b64encode(hashlib.sha256(path.read_bytes()).digest()).decode()


def release_anew(host, with_styles=True):
    """As a later export would: other styles, and a worker that has their digest."""
    styles, worker = host.folder / "app.css", host.folder / "vigil-worker.js"
    old_text, old_digest = styles.read_text(), digest(styles)
    styles.write_text(old_text + ":root{--release:2}")
    worker.write_text(worker.read_text().replace(old_digest, digest(styles)))
    if not with_styles:
        styles.write_text(old_text)
    # The host compares times in whole seconds, so it would take the worker for unchanged.
    os.utime(worker, (time.time() + 5,) * 2)


def update(page):
    """Returns the state that the new worker ends in."""
    return page.evaluate("""async () => {
        const registration = await navigator.serviceWorker.ready;
        await registration.update();
        const worker = registration.installing ?? registration.waiting ?? registration.active;
        while (!["activated", "redundant"].includes(worker.state)) {
            await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
        }
        return worker.state;
    }""")


def release_of(page):
    return page.evaluate("() => getComputedStyle(document.documentElement).getPropertyValue('--release')")


def test_chromium_would_install_it(browser, machine, relay, host):
    """It installs nothing from a private window, which the other tests' contexts are."""
    launch = browser.browser_type.launch_persistent_context
    with launch(machine.home / "profile", executable_path=shutil.which("chromium")) as context:
        phone = Phone(context, machine, pair(machine, relay, host))
        session = context.new_cdp_session(phone.page)

        assert session.send("Page.getAppManifest")["errors"] == []
        assert session.send("Page.getInstallabilityErrors")["installabilityErrors"] == []


def test_an_update_keeps_the_outbox(phone, machine, host):
    machine.stop_daemon()
    visit(phone.page, "To-dos")
    enter(phone.page, "Add a to-do", "Buy salt")
    expect(phone.standing).to_contain_text("1 waiting")

    release_anew(host)
    assert update(phone.page) == "activated"
    host.stop()
    phone.page.reload()

    expect(phone.standing).to_contain_text("1 waiting")
    assert release_of(phone.page) == "2"
    assert len(phone.page.evaluate("() => caches.keys()")) == 1
    machine.start_daemon()
    phone.settle()
    assert machine.texts("todos") == ["Buy salt"]


def test_a_half_uploaded_release_is_not_taken(phone, host):
    release_anew(host, with_styles=False)

    assert update(phone.page) == "redundant"
    host.stop()
    phone.page.reload()
    expect(phone.page.get_by_role("timer")).to_be_visible()


def test_the_worker_posts_with_the_page_closed(phone, machine, relay, host):
    machine.stop_daemon()
    relay.stop()
    press(phone.page, "Start fast")
    expect(phone.standing).to_contain_text("1 waiting")
    session = phone.context.new_cdp_session(phone.page)
    registrations = []
    session.on("ServiceWorker.workerRegistrationUpdated", lambda news: registrations.extend(news["registrations"]))
    session.send("ServiceWorker.enable")
    phone.page.goto(host.url + "icon.svg")

    relay.start()
    job = {"origin": host.url, "registrationId": registrations[0]["registrationId"], "tag": "outbox"}
    session.send("ServiceWorker.dispatchSyncEvent", job | {"lastChance": False})

    eventually(lambda: relay.waiting(phone.alerts))
    machine.start_daemon()
    eventually(lambda: machine.get("/timers/fast/phase") == "running")


def test_nothing_sticks_out_and_axe_finds_nothing(new_phone, context, machine, host):
    faults = {}

    def look(page, name):
        faults[name] = page.evaluate(OVERFLOWING)
        for scheme in ["light", "dark"]:
            page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
            page.screenshot(path=PICTURES / f"phone-{name}-{scheme}.png")
            for violation in Axe().run(page).response["violations"]:
                faults[name] += [f"{scheme} {violation['id']}: {node['html'][:80]}" for node in violation["nodes"]]

    unpaired = context.new_page()
    unpaired.goto(host.url)
    unpaired.get_by_role("heading", name="Pair this phone").wait_for()
    look(unpaired, "unpaired")

    invented.fill(machine, days=60)
    machine.ctl("start", "11h ago")
    phone = new_phone()
    look(phone.page, "today")
    visit(phone.page, "To-dos")
    enter(phone.page, "Add a to-do", "Order the prints due:someday-soon")
    expect(phone.standing).to_contain_text("1 waiting")
    phone.settle()
    phone.context.set_offline(True)
    visit(phone.page, "Weight")
    enter(phone.page, "Add a weight", "78.1")
    expect(phone.standing).to_contain_text("offline")
    look(phone.page, "weight")
    phone.standing.click()
    look(phone.page, "outbox")

    assert {name: found for name, found in faults.items() if found} == {}


def test_an_export_is_readable_by_a_web_server_and_replaces_only_its_own_files(machine, host):
    machine.ctl("app", "export", str(host.folder))
    assert {path.stat().st_mode & 0o777 for path in [host.folder, *host.folder.iterdir()]} == {0o755, 0o644}

    (host.root / "index.html").write_text("My own site")
    refused = machine.run("ctl", "app", "export", str(host.root))
    assert refused.returncode == 1
    assert (host.root / "index.html").read_text() == "My own site"
