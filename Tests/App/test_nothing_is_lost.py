"""Drafts, changes from elsewhere, restarts, and sync's conflicts."""

import json

import pytest
from playwright.sync_api import expect

from machine import Machine, eventually
from screen import box, button, enter, press, sheet, visit


@pytest.mark.parametrize(
    "screen, name", [("Weight", "Add a weight"), ("To-dos", "Add a to-do"), ("Journal", "Write an entry")]
)
def test_typing_survives_an_immediate_reload(page, screen, name):
    visit(page, screen)
    box(page, name).fill("81 and more")

    page.reload()

    expect(box(page, name)).to_have_value("81 and more")


def test_typing_survives_the_server_and_is_not_kept_in_the_browser(page, machine):
    visit(page, "Journal")
    box(page, "Write an entry").fill("Half a thought")
    eventually(machine.drafts)
    assert "thought" not in page.evaluate("() => JSON.stringify([localStorage, sessionStorage])")
    machine.stop_server()
    expect(page.get_by_role("alert")).to_contain_text("lost its connection")

    page.goto(machine.start_server())
    visit(page, "Journal")

    expect(box(page, "Write an entry")).to_have_value("Half a thought")
    press(page, "Save")
    eventually(lambda: machine.drafts() == [])


def test_two_tabs_share_what_is_typed_so_neither_overwrites_it_unseen(page, machine):
    other = page.context.new_page()
    other.goto(machine.origin + "/#/journal")
    visit(page, "Journal")
    expect(box(other, "Write an entry")).to_be_empty()

    box(page, "Write an entry").fill("One text")
    expect(box(other, "Write an entry")).to_have_value("One text")
    press(other, "Save")

    expect(box(page, "Write an entry")).to_be_empty()
    assert machine.texts("entries") == ["One text"]


def test_an_edit_survives_a_reload_and_overwrites_nothing_unasked(page, machine):
    machine.ctl("journal", "First words")
    visit(page, "Journal")
    page.get_by_role("button", name="Edit the entry").click()
    box(page, "Entry").fill("My words")
    machine.request(action="entry.update", id=1, text="Their words")
    page.reload()
    expect(box(page, "Entry")).to_have_value("My words")
    expect(sheet(page)).to_contain_text("Changed elsewhere to:Their words")

    press(page, "Save")
    expect(sheet(page).get_by_role("alert")).to_contain_text("not overwritten")
    assert machine.texts("entries") == ["Their words"]

    press(page, "Replace with mine")
    expect(sheet(page)).to_be_hidden()
    assert machine.texts("entries") == ["My words"]


def test_an_edit_of_what_was_removed_keeps_its_text(page, machine):
    machine.ctl("journal", "First words")
    visit(page, "Journal")
    page.get_by_role("button", name="Edit the entry").click()
    box(page, "Entry").fill("My words")

    machine.request(action="entry.remove", id=1)

    expect(sheet(page)).to_contain_text("no longer there")
    expect(box(page, "Entry")).to_have_value("My words")


def test_escape_keeps_an_edit_and_cancel_drops_it(page, machine):
    machine.ctl("todo", "add", "Bins")
    visit(page, "To-dos")
    page.get_by_role("button", name="Bins").click()
    box(page, "To-do").fill("Bins out")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Bins").click()
    expect(box(page, "To-do")).to_have_value("Bins out")

    press(page, "Cancel")
    page.get_by_role("button", name="Bins").click()
    expect(box(page, "To-do")).to_have_value("Bins")


def test_what_is_sent_during_a_restart_arrives_once(page, machine):
    visit(page, "To-dos")
    machine.stop_daemon()
    expect(page.get_by_role("alert")).to_contain_text("Vigil is not running")
    enter(page, "Add a to-do", "Buy salt")

    machine.start_daemon()

    expect(page.get_by_role("checkbox", name="Buy salt")).to_be_visible()
    expect(page.get_by_role("alert")).to_be_hidden()
    assert machine.texts("todos") == ["Buy salt"]


def test_a_change_whose_reply_is_lost_is_made_once(page, machine):
    def lose_reply(route):
        if "action" not in json.loads(route.request.post_data) or lost:
            return route.continue_()
        lost.append(route.fetch())
        route.abort()

    lost = []
    page.route("**/api/request", lose_reply)
    visit(page, "To-dos")
    enter(page, "Add a to-do", "Buy salt")

    expect(box(page, "Add a to-do")).to_be_empty()
    assert len(lost) == 1
    assert machine.texts("todos") == ["Buy salt"]


def test_a_text_stays_while_the_daemon_is_away(page, machine):
    visit(page, "Weight")
    machine.stop_daemon()
    enter(page, "Add a weight", "81.4")
    expect(page.get_by_text("cannot be reached")).to_be_visible()

    page.reload()
    expect(page.get_by_role("heading", name="Vigil is not running")).to_be_visible()
    machine.start_daemon()

    expect(box(page, "Add a weight")).to_have_value("81.4")


@pytest.fixture
def laptop(machine):
    laptop = Machine()
    target = str(machine.home / "sync")
    for each in [machine, laptop]:
        each.ctl("config", "set", "sync.auto", "no")
    code = json.loads(machine.ctl("sync", "setup", target, "--json"))["code"]
    laptop.ctl("sync", "join", target, text=code + "\n")
    yield laptop
    laptop.close()


def sync(*machines):
    for each in machines:
        each.ctl("sync", "now")


def conflicts(machine):
    return machine.request(query="sync.conflicts")


@pytest.mark.parametrize(
    "presses, kept",
    [(["Keep the other one"], "other"), (["Keep the current one", "Drop the other for good?"], "current")],
)
def test_a_text_that_was_changed_on_two_machines_is_settled(page, machine, laptop, presses, kept):
    machine.ctl("journal", "First words")
    sync(machine, laptop)
    machine.request(action="entry.update", id=1, text="From the desk")
    laptop.request(action="entry.update", id=1, text="From the train")
    sync(machine, laptop, machine)
    wanted = conflicts(machine)[0][kept]["text"]

    press(page, "Settle", *presses)

    expect(page.get_by_text("All settled")).to_be_visible()
    assert machine.texts("entries") == [wanted]


def test_fasts_that_overlap_are_settled_and_that_is_undone(page, machine, laptop):
    machine.request(action="history.add", start="2024-05-01T18:00:00Z", end="2024-05-02T10:00:00Z")
    laptop.request(action="history.add", start="2024-05-02T06:00:00Z", end="2024-05-02T22:00:00Z")
    sync(machine, laptop, machine)

    press(page, "Settle", "Keep the later one")
    expect(page.get_by_text("All settled")).to_be_visible()
    assert [fast["start"] for fast in machine.records("history")] == ["2024-05-02T06:00:00Z"]

    press(page, "Undo")
    expect(button(page, "Keep both")).to_be_visible()


def test_a_fast_without_an_end_is_given_one(page, machine, laptop):
    machine.request(action="start", at="2024-05-01T18:00:00Z")
    laptop.request(action="start")
    sync(machine, laptop, machine)

    press(page, "Settle")
    page.get_by_label("When it ended").fill("2024-05-02T12:00")
    press(page, "Keep it")

    expect(page.get_by_text("All settled")).to_be_visible()
    assert machine.records("history")[0]["end"] == "2024-05-02T10:00:00Z"
