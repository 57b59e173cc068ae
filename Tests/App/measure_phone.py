"""Prints the figures of the phone's app as JSON, for the benchmark. The relay has its usual rate limit."""

import json
import random
import statistics
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

import invented
from machine import ZONE, Machine, eventually, launch_chromium
from measure import RUNS, WATCH_TIMER
from phone import Host, Phone, Relay, pair
from screen import enter, visit

CROSSINGS = 5
USUAL_BURST = 60


def seconds_until(happens):
    began = time.monotonic()
    happens()
    return time.monotonic() - began


def crossings(phone, machine):
    """The pauses move each change to another point between two polls."""
    chance = random.Random(1)
    to_phone, to_desk = [], []
    visit(phone.page, "To-dos")
    for number in range(CROSSINGS):
        time.sleep(chance.uniform(0, 10))
        machine.ctl("todo", "add", f"Desk {number}")
        to_phone.append(seconds_until(phone.page.get_by_role("checkbox", name=f"Desk {number}").wait_for))
        time.sleep(chance.uniform(0, 20))
        enter(phone.page, "Add a to-do", f"Phone {number}")
        to_desk.append(seconds_until(lambda: eventually(lambda: f"Phone {number}" in machine.texts("todos"), 60)))
    return {"toPhone": max(to_phone), "toDesk": max(to_desk)}


def seconds_to_open(context, host):
    with context.new_page() as page:
        page.add_init_script(f"({WATCH_TIMER})('')")
        page.goto(host.url)
        return page.evaluate("() => window.drawn")[0] / 1000


def wake_ups(machine):
    def count():
        statuses = [path.read_text() for path in Path(f"/proc/{machine.daemon.pid}/task").glob("*/status")]
        return sum(int(status.split("\nvoluntary_ctxt_switches:")[1].split()[0]) for status in statuses)

    time.sleep(2)
    before = count()
    time.sleep(30)
    return count() - before


def measure(browser, machine, relay, host):
    invented.fill(machine, days=1826)
    machine.ctl("start", "30m ago")
    context = browser.new_context(viewport={"width": 390, "height": 844}, timezone_id=ZONE)
    phone = Phone(context, machine, pair(machine, relay, host))
    figures = {"pairing": relay.messages_used()} | crossings(phone, machine)

    machine.ctl("todo", "add", "Checked")
    figures["check"] = seconds_until(lambda: machine.ctl("app", "check"))

    phone.page.close()
    host.stop()
    context.set_offline(True)
    figures["opening"] = statistics.median(seconds_to_open(context, host) for _ in range(RUNS))
    context.close()

    machine.ctl("app", "unpair", "phone")
    return figures | {"wakeUps": wake_ups(machine)}


if __name__ == "__main__":
    machine = Machine()
    host = Host(machine)
    try:
        host.start()
        relay = Relay(machine)
        relay.start(burst=USUAL_BURST)
        with sync_playwright() as playwright:
            print(json.dumps(measure(launch_chromium(playwright), machine, relay, host)))
    finally:
        host.stop()
        machine.close()
