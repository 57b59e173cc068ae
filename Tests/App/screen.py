"""What a user does on the page, by the names that a screen reader gives."""


def button(page, name):
    """While a sheet is open, nothing behind it can be pressed."""
    reachable = page.locator("body:not(:has(dialog[open])), dialog[open]")
    return reachable.get_by_role("button", name=name, exact=True)


def press(page, *names):
    for name in names:
        button(page, name).click()


def visit(page, name):
    page.get_by_role("link", name=name).click()


def box(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def enter(page, name, text):
    box(page, name).fill(text)
    box(page, name).press("Enter")


def notice(page):
    return page.get_by_role("status")


def sheet(page):
    return page.get_by_role("dialog")


def open_and_wait(page, url):
    """Waits until every request has been answered, and what came has been drawn."""
    unanswered = set()
    handlers = {
        "request": lambda request: request.url.endswith("/events") or unanswered.add(request),
        "requestfinished": lambda request: unanswered.discard(request),
    }
    page.goto("about:blank")
    for event, handler in handlers.items():
        page.on(event, handler)
    page.goto(url)
    page.get_by_role("navigation").wait_for(state="attached")
    quiet_frames = 0
    while quiet_frames < 4:
        page.evaluate("() => new Promise(requestAnimationFrame)")
        quiet_frames = 0 if unanswered else quiet_frames + 1
    for event, handler in handlers.items():
        page.remove_listener(event, handler)


def set_visibility(page, state):
    """A headless browser shows all its pages, so a page has to be told that it is hidden."""
    script = """(state) => {
        Object.defineProperty(document, "visibilityState", { value: state, configurable: true });
        Object.defineProperty(document, "hidden", { value: state === "hidden", configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    page.evaluate(script, state)
