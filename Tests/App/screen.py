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
