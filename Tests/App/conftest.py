import pytest
from playwright.sync_api import expect, sync_playwright

from machine import ZONE, Machine, launch_chromium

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
def context(browser):
    """A phone's screen. An error in the page, or a request to another server, fails the test."""
    context = browser.new_context(viewport={"width": 390, "height": 844}, timezone_id=ZONE, locale="en-GB")
    faults = []
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("request", lambda request: request.url.startswith("http://127.0.0.1:") or faults.append(request.url))
    yield context
    context.close()
    assert faults == []


@pytest.fixture
def page(context, machine):
    page = context.new_page()
    page.goto(machine.url)
    expect(page.get_by_role("timer")).to_be_visible()
    return page
