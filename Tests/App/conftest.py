import pytest
from playwright.sync_api import expect, sync_playwright

from machine import ZONE, Machine, launch_chromium
from phone import Host, Phone, Relay, pair

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def machine():
    machine = Machine()
    machine.start_server()
    yield machine
    machine.close()


@pytest.fixture
def new_context(browser):
    """Makes a phone's screen. An error in the page, or a request to another server, fails the test."""
    contexts = []
    faults = []

    def new():
        context = browser.new_context(viewport={"width": 390, "height": 844}, timezone_id=ZONE, locale="en-GB")
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("request", lambda asked: asked.url.startswith("http://127.0.0.1:") or faults.append(asked.url))
        contexts.append(context)
        return context

    yield new
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def context(new_context):
    return new_context()


@pytest.fixture
def page(context, machine):
    page = context.new_page()
    page.goto(machine.url)
    expect(page.get_by_role("timer")).to_be_visible()
    return page


@pytest.fixture
def relay(machine):
    relay = Relay(machine)
    relay.start()
    return relay


@pytest.fixture
def host(machine):
    host = Host(machine)
    host.start()
    yield host
    host.stop()


@pytest.fixture
def new_phone(new_context, machine, relay, host):
    """Pairs one more, with the store as it is by then."""
    return lambda *options: Phone(new_context(), machine, pair(machine, relay, host, *options))


@pytest.fixture
def phone(new_phone):
    return new_phone()
