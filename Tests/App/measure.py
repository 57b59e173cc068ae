"""Prints the app's figures as JSON, for the benchmark."""

import gzip
import json
import statistics
import time
import uuid
from datetime import timedelta

from playwright.sync_api import sync_playwright

import invented
from machine import BINARIES, Machine, launch_chromium
from screen import open_and_wait

RUNS = 11
SCREENS = ["today", "history?day={last_year}", "history?range=year&day={last_year}", "history?range=all",
           "history?view=review", "weight?range=365", "weight?range=all", "todos", "journal"]

# Notes when the frame is drawn in which the timer first begins with `start`.
WATCH_TIMER = """(start) => {
    window.drawn = new Promise((resolve) => {
        const observer = new MutationObserver(() => {
            const timer = document.querySelector("[role=timer]");
            if (!timer?.textContent.startsWith(start)) return;
            observer.disconnect();
            requestAnimationFrame(() => setTimeout(() => resolve([performance.now(), Date.now()])));
        });
        observer.observe(document, { subtree: true, childList: true, characterData: true });
    });
}"""


def seconds_to_open(browser, machine):
    with browser.new_context() as context:
        page = context.new_page()
        page.add_init_script(f"({WATCH_TIMER})('')")
        # The browser goes on setting up a new profile for a while, which a user's has long done.
        time.sleep(1)
        page.goto(machine.url)
        return page.evaluate("() => window.drawn")[0] / 1000


def seconds_to_follow(page, machine, hours):
    page.evaluate(WATCH_TIMER, f"{hours}:")
    began = time.time()
    machine.ctl("adjust", f"{hours}h5m ago")
    return page.evaluate("() => window.drawn")[1] / 1000 - began


def bytes_fetched(page, url):
    sizes = []

    def note(response):
        if response.url.endswith("/api/request"):
            sizes.append(int(response.headers["content-length"]))

    page.on("response", note)
    open_and_wait(page, url)
    page.remove_listener("response", note)
    return sum(sizes)


def add_todos_and_entries(machine):
    """With the entries that are there already, about 10,000 of each over the ten years. 100 to-dos are open."""
    times = [(invented.now() - timedelta(hours=8.75 * number)).isoformat() for number in range(1, 10_001)]
    machine.request(batch=[{"action": "entry.add", "text": "Quiet day.", "at": at} for at in times[1800:]])
    done = [{"id": str(uuid.uuid4()), "text": "Done", "completed": True, "completedAt": at} for at in times[100:]]
    machine.request(action="import", records={"todos": {todo["id"]: todo for todo in done}})
    machine.request(batch=[{"action": "todo.add", "text": f"To-do {number}"} for number in range(100)])


def measure(browser, machine):
    invented.fill(machine, days=3650, has_plan=True)
    add_todos_and_entries(machine)
    machine.ctl("start", "30m ago")
    machine.start_server()
    opening = [seconds_to_open(browser, machine) for _ in range(RUNS)]

    page = browser.new_page()
    open_and_wait(page, machine.url)
    following = [seconds_to_follow(page, machine, hours) for hours in range(1, RUNS + 1)]
    last_year = invented.now().date() - timedelta(days=365)
    fetched = [bytes_fetched(page, f"{machine.origin}/#/{route.format(last_year=last_year)}") for route in SCREENS]
    files = (BINARIES.resolve().parent / "share/vigil-app/desktop").iterdir()
    return {
        "opening": statistics.median(opening),
        "following": statistics.median(following),
        "today": fetched[0],
        "largestScreen": max(fetched),
        "page": sum(len(gzip.compress(file.read_bytes())) for file in files),
    }


if __name__ == "__main__":
    machine = Machine()
    try:
        with sync_playwright() as playwright:
            print(json.dumps(measure(launch_chromium(playwright), machine)))
    finally:
        machine.close()
