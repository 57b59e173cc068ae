"""The stopwatch, the timesheet, to-dos that come after others, and searching."""

import json
from datetime import timedelta

from playwright.sync_api import expect

import invented
from machine import eventually
from screen import box, button, enter, notice, press, sheet, visit


def runs(machine):
    return [(run["note"], run.get("tags", [])) for run in machine.records("history")]


def test_a_run_is_started_relabelled_stopped_and_continued(page, machine):
    enter(page, "What to track", "20m ago Mail +acme")
    press(page, "Correct the stopwatch")
    box(page, "Label").fill("Report")
    box(page, "Tags, with commas").fill("beta")
    press(page, "Save")
    expect(sheet(page)).to_be_hidden()

    press(page, "Stop the stopwatch", "Continue the latest run")

    expect(button(page, "Stop the stopwatch")).to_be_visible()
    assert runs(machine) == [("Report", ["beta"])]
    assert machine.get("/timers/track/note") == "Report"


def test_the_week_adds_up_and_a_run_is_corrected_there(page, machine):
    machine.ctl("track", "add", "2025-03-03 09:00", "11:00", "Report", "+work.acme")
    machine.ctl("track", "add", "2025-03-04 09:00", "09:30", "Call", "+work.beta")
    page.goto(f"{machine.origin}/#/history?view=time&day=2025-03-09")
    rows = page.get_by_role("row")

    press(page, "By tag")
    expect(rows).to_have_text(["TagTime", "work2h 30m", "work.acme2h", "work.beta30m", "Total2h 30m"])

    page.get_by_role("button", name="Call").click()
    sheet(page).get_by_label("End").fill("2025-03-04T10:00")
    press(page, "Save")
    expect(rows.last).to_have_text("Total3h")


def test_the_day_asks_about_a_long_sleep(page, machine):
    machine.ctl("track", "10h ago", "Mail")
    machine.stop_daemon()
    note = next(machine.home.rglob("*shutdown*"))
    nine_hours_ago = (invented.now() - timedelta(hours=9)).isoformat()
    note.write_text(json.dumps(json.loads(note.read_text()) | {"boot": "earlier", "at": nine_hours_ago}))
    machine.start_daemon()

    press(page, "End the run there")

    expect(page.get_by_text("asleep or off")).to_be_hidden()
    assert runs(machine) == [("Mail", [])]


def test_a_todo_is_tracked_from_its_form_until_it_is_ticked(page, machine):
    machine.ctl("todo", "add", "Report", "+acme")
    visit(page, "To-dos")
    page.get_by_role("button", name="Report").click()
    press(page, "Track time")
    expect(notice(page)).to_contain_text("Stopwatch started.")

    page.get_by_role("checkbox", name="Report").click()

    eventually(lambda: runs(machine) == [("Report", ["acme"])])


def test_a_todo_comes_after_another_until_that_is_ticked(page, machine):
    machine.ctl("todo", "add", "Draft")
    machine.ctl("todo", "add", "Send")
    visit(page, "To-dos")
    page.get_by_role("button", name="Send").click()
    sheet(page).get_by_label("Comes after").select_option(label="Draft")
    press(page, "Save")
    expect(button(page, "Blocked 1")).to_be_visible()
    expect(page.get_by_role("checkbox")).to_have_accessible_name("Draft")

    page.get_by_role("checkbox").click()

    expect(page.get_by_role("checkbox")).to_have_accessible_name("Send")


def test_the_phone_unblocks_a_todo_by_itself_and_finds_nested_tags(new_phone, machine):
    machine.ctl("todo", "add", "Draft", "+work.acme")
    machine.ctl("todo", "add", "Send", "+work", "after:1")
    machine.ctl("todo", "add", "Sweep", "+workshop")
    page = new_phone().page
    machine.stop_daemon()
    visit(page, "To-dos")
    page.get_by_role("searchbox", name="Filter").fill("+Work")
    expect(page.get_by_role("checkbox")).to_have_count(1)

    page.get_by_role("checkbox", name="Draft").click()

    expect(page.get_by_role("checkbox")).to_have_accessible_name("Send")


def test_all_that_a_filter_lists_change_as_one_step(page, machine):
    for words in ["Invoice +billing", "Chase +billing.acme", "Sweep +home"]:
        machine.ctl("todo", "add", *words.split())
    visit(page, "To-dos")
    page.get_by_role("searchbox", name="Filter").fill("+billing")
    expect(page.get_by_role("checkbox")).to_have_count(2)
    page.get_by_text("Change all that are listed").click()

    enter(page, "Change them", "pri:A")
    expect(page.get_by_text("Priority A", exact=True)).to_have_count(2)
    press(page, "Complete 2 to-dos")
    expect(page.get_by_role("checkbox")).to_have_count(0)
    press(page, "Undo")

    expect(page.get_by_role("checkbox")).to_have_count(2)


def test_the_journal_shows_matching_lines_and_earlier_years(page, machine):
    today = invented.now()
    machine.request(action="entry.add", text="Four years on", at=today.replace(year=today.year - 4).isoformat())
    machine.ctl("journal", "add", "A morning\nGreen tea\nAn evening")
    machine.ctl("journal", "add", "Tea with the team @work")
    visit(page, "Journal")
    expect(page.get_by_text("On this day: 1 entry")).to_be_visible()

    page.get_by_role("searchbox", name="Search").fill("tea -work")

    expect(page.get_by_role("listitem")).to_have_count(1)
    expect(page.get_by_role("listitem")).to_contain_text("Green tea2 other lines")


def test_a_search_of_every_kind_opens_what_it_finds(page, machine):
    machine.ctl("todo", "add", "Buy tea")
    machine.ctl("track", "add", "2h ago", "1h ago", "Tea tasting")
    press(page, "Find anything")
    page.keyboard.type("tea")
    expect(sheet(page).get_by_role("listitem")).to_have_count(2)

    sheet(page).get_by_role("button", name="Tea tasting").click()
    expect(box(page, "Label")).to_have_value("Tea tasting")
    press(page, "Cancel")

    expect(sheet(page).get_by_role("listitem")).to_have_count(2)
