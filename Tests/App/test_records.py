"""History, Weight, To-dos and Journal."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

import invented
from machine import eventually
from screen import box, button, enter, notice, press, sheet, visit


def test_a_fast_is_added_corrected_removed_and_brought_back(page, machine):
    day = invented.now().date() - timedelta(days=3)
    page.goto(f"{machine.origin}/#/history?range=week&day={day}")
    press(page, "Add a fast")
    sheet(page).get_by_label("Start").fill(f"{day - timedelta(days=1)}T20:00")
    sheet(page).get_by_label("End").fill(f"{day}T13:30")
    box(page, "Note").fill("null")
    press(page, "Add")
    row = page.get_by_role("listitem").get_by_role("button")
    expect(row).to_contain_text("17h 30m")
    assert machine.records("history")[0]["note"] == "null"

    row.click()
    sheet(page).get_by_label("End").fill(f"{day}T11:00")
    box(page, "Goal").fill("")
    press(page, "Save")
    expect(row).to_contain_text("15h")
    assert machine.records("history")[0]["goal"] is None

    row.click()
    press(page, "Remove")
    expect(row).to_be_hidden()
    press(page, "Undo")
    expect(row).to_contain_text("15h")


def test_a_fast_from_another_zone_is_corrected_on_that_places_clocks(page, machine):
    machine.request(action="history.add", start="2024-05-01T20:00:17-07:00", end="2024-05-02T12:00:00-07:00")
    page.goto(f"{machine.origin}/#/history?sheet=fast&id=1")

    sheet(page).get_by_label("End, at UTC -07:00").fill("2024-05-02T13:00")
    press(page, "Save")

    expect(sheet(page)).to_be_hidden()
    record = machine.records("history")[0]
    assert record["start"] == "2024-05-02T03:00:17Z"
    assert record["end"] == "2024-05-02T20:00:00Z"
    assert record["endOffset"] == -7 * 3600


def test_all_time_leads_to_a_year_a_month_and_a_fast(page, machine):
    machine.request(action="history.add", start="2024-05-01T20:00:00+02:00", end="2024-05-02T12:00:00+02:00")
    visit(page, "History")

    press(page, "All", "2024", "May, 1 day with a fast", "Thu 2 May 2024 · 16h · goal met")

    expect(sheet(page).get_by_label("Start")).to_have_value("2024-05-01T20:00")
    page.go_back()
    expect(sheet(page)).to_be_hidden()
    expect(page.get_by_role("heading", name="May 2024")).to_be_visible()


def test_a_chart_is_read_with_the_pointer_and_with_keys(page, machine):
    for day, value in [("2024-05-01", 82), ("2024-05-02", 81.5), ("2024-05-03", 81)]:
        machine.request(action="measurement.add", kind="weight", value=value, at=f"{day}T07:00:00+02:00")
    visit(page, "Weight")
    press(page, "All")
    chart = page.get_by_role("slider")

    chart.hover(position={"x": 5, "y": 100})
    expect(chart).to_contain_text("Wed 1 May 2024 82.0 kg")
    chart.press("ArrowRight")
    expect(chart).to_contain_text("Thu 2 May 2024 81.5 kg")


def test_the_plan_is_made_changed_and_turned_off(page, machine):
    visit(page, "History")
    press(page, "Plan", "Make a plan")
    page.get_by_label("Reminder to start").fill("19:30")
    press(page, "Save")
    page.get_by_role("button", name="Saturday 16h from 19:30").click()
    press(page, "Sunday", "Rest", "Save")
    expect(sheet(page)).to_be_hidden()
    days = machine.request(query="plan")["weeks"][0]["days"]
    assert [day["rest"] for day in days] == [False] * 5 + [True] * 2

    enter(page, "Add rest dates", "yesterday")
    page.get_by_role("button", name="Remove the rest").click()
    press(page, "Turn off")
    expect(page.get_by_text("No plan")).to_be_visible()
    assert machine.records("restDays") == []


def test_the_review_has_the_week_and_leads_back(page, machine):
    machine.ctl("journal", "A thought")
    visit(page, "History")
    press(page, "Review")
    expect(page.get_by_text("A thought")).to_be_visible()

    press(page, "Earlier")
    expect(page.get_by_text("The journal has no entry in this week.")).to_be_visible()
    expect(page.get_by_role("row")).to_have_count(8)
    press(page, "Later")
    expect(page.get_by_text("A thought")).to_be_visible()
    expect(page.get_by_role("row")).to_have_count(8)


def test_a_weight_is_added_and_corrected(page, machine):
    visit(page, "Weight")
    enter(page, "Add a weight", "81,4")
    expect(box(page, "Add a weight")).to_be_empty()

    page.get_by_role("button", name="81.4 kg").click()
    enter(page, "Amount", "180 lb")

    expect(page.get_by_role("button", name="81.6 kg")).to_be_visible()
    assert machine.records("measurements")[0]["unit"] == "lb"


def test_another_kind_gets_its_own_tab(page, machine):
    visit(page, "Weight")
    press(page, "Measure something else")
    enter(page, "What, and how much", "waist 84 cm")
    enter(page, "Add a reading of waist", "83 cm")

    expect(page.get_by_role("listitem")).to_have_count(2)


def test_a_refused_text_stays_in_its_box(page, machine):
    visit(page, "Weight")
    enter(page, "Add a weight", "heavy")

    expect(page.get_by_role("alert")).to_contain_text("Give a number")
    expect(box(page, "Add a weight")).to_have_value("heavy")


def test_a_todo_has_a_preview_of_what_was_understood(page, machine):
    visit(page, "To-dos")
    box(page, "Add a to-do").fill("Buy salt +shop due:tomorrow pri:A")
    expect(box(page, "Add a to-do")).to_have_accessible_description(
        'Add a to-do: "Buy salt", tagged "shop", due tomorrow, priority "A".'
    )
    box(page, "Add a to-do").press("Enter")

    expect(page.get_by_role("listitem")).to_have_text("Buy saltPriority ATomorrowshop")


def test_todos_are_filtered_completed_and_listed_as_done(page, machine):
    invented.fill(machine, days=1)
    machine.ctl("send", "todo.filter", "filter=completed")
    visit(page, "To-dos")
    expect(page.get_by_role("checkbox")).to_have_count(5)
    page.get_by_role("searchbox").fill("overdue +admin")
    expect(page.get_by_role("checkbox")).to_have_count(1)

    page.get_by_role("checkbox", name="Renew the passport").click()
    expect(page.get_by_text("No to-do matches")).to_be_visible()
    page.get_by_role("searchbox").fill("")
    press(page, "Done 1")
    expect(page.get_by_role("checkbox", name="Renew the passport")).to_be_checked()


def test_a_repeating_todo_brings_its_next(page, machine):
    machine.ctl("todo", "add", "Bins", "due:today", "repeat:weekly")

    page.get_by_role("checkbox", name="Bins").click()

    expect(page.get_by_text("Nothing is due today.")).to_be_visible()
    assert [todo["completed"] for todo in machine.records("todos")] == [True, False]


def test_a_double_click_completes_one_todo(page, machine):
    machine.ctl("todo", "add", "First", "due:today")
    machine.ctl("todo", "add", "Second", "due:today")

    page.get_by_role("checkbox", name="First").dblclick(delay=150)

    expect(page.get_by_role("checkbox", name="First")).to_be_hidden()
    expect(button(page, "Undo")).to_be_visible()
    assert [todo["completed"] for todo in machine.records("todos")] == [True, False]


def test_the_focus_moves_on_from_a_completed_todo(page, machine):
    machine.ctl("todo", "add", "First", "due:today")
    machine.ctl("todo", "add", "Second", "due:today")

    page.get_by_role("checkbox", name="First").press("Space")

    expect(page.get_by_role("checkbox", name="Second")).to_be_focused()


def test_a_day_with_two_fasts_opens_the_one_that_it_shows(page, machine):
    machine.request(action="history.add", start="2024-05-02T01:00:00+02:00", end="2024-05-02T05:00:00+02:00")
    machine.request(action="history.add", start="2024-05-02T08:00:00+02:00", end="2024-05-02T20:00:00+02:00")
    page.goto(f"{machine.origin}/#/history?day=2024-05-02")

    press(page, "Thu 2 May 2024 · 12h · 1 more")

    expect(sheet(page).get_by_label("Start")).to_have_value("2024-05-02T08:00")


def test_the_weights_legend_says_when_its_bars_are_medians(page, machine):
    for day, end in [(6, "10"), (7, "10"), (8, "20")]:
        machine.request(action="history.add", start=f"2024-05-0{day}T00:00:00Z", end=f"2024-05-0{day}T{end}:00:00Z")
    machine.request(action="measurement.add", kind="weight", value=80, at="2024-05-01T07:00:00Z")

    page.goto(f"{machine.origin}/#/weight?range=all")

    expect(page.get_by_text("Median fasts, up to 10h")).to_be_visible()


def test_stones_have_an_axis_of_stones_and_pounds(page, machine):
    machine.ctl("config", "set", "display.weight", "st")
    machine.ctl("weight", "12st 11lb", "yesterday")
    machine.ctl("weight", "13st")
    visit(page, "Weight")

    expect(page.get_by_role("slider")).to_contain_text("12st 13lb13st 0lb")


def test_an_edit_changes_only_its_own_fields(page, machine):
    machine.ctl("todo", "add", "Bins", "+home", "+old", "due:today", "pri:B")
    visit(page, "To-dos")
    page.get_by_role("button", name="Bins").click()
    box(page, "Due").fill("")
    box(page, "Tags, with commas").fill("home, new")
    box(page, "Notes, one a line").fill("Blue one")
    machine.request(action="todo.update", id=1, text="Bins out", addTags=["theirs"])
    expect(box(page, "To-do")).to_have_value("Bins out")

    press(page, "Save")

    expect(sheet(page)).to_be_hidden()
    todo = machine.records("todos")[0]
    assert todo["text"] == "Bins out"
    assert sorted(todo["tags"]) == ["home", "new", "theirs"]
    assert todo["due"] is None
    assert todo["priority"] == "B"
    assert todo["annotations"] == ["Blue one"]


def test_entries_are_written_searched_and_found_by_tag(page, machine):
    machine.ctl("journal", "Rain all day")
    visit(page, "Journal")
    box(page, "Write an entry").fill("yesterday: A long @walk\n\nThen tea.")
    box(page, "Write an entry").press("Control+Enter")
    expect(page.get_by_role("listitem")).to_have_count(2)
    assert machine.texts("entries")[1] == "A long @walk\n\nThen tea."

    page.get_by_role("searchbox").fill("RAIN")
    expect(page.get_by_role("listitem")).to_have_count(1)
    page.get_by_role("searchbox").fill("")
    press(page, "walk")
    expect(page.get_by_role("listitem")).to_have_count(1)
    expect(page.get_by_role("listitem")).to_contain_text("Yesterday")


@pytest.mark.parametrize("screen", ["today", "todos", "journal", "weight", "history?range=week", "history?view=review"])
def test_users_text_stays_text(page, machine, screen):
    text = "<img src=x onerror=alert(1)><b>" + "long" * 40
    machine.request(action="todo.add", text=text, due=str(invented.now().date()))
    machine.request(action="entry.add", text=text)
    machine.request(action="measurement.add", kind="weight", value=80, note=text)
    machine.request(action="start", at=(invented.now() - timedelta(seconds=5)).isoformat())
    machine.request(action="finish", note=text)

    page.goto(f"{machine.origin}/#/{screen}")

    expect(page.get_by_text(text).first).to_be_visible()
    expect(page.locator("main :is(img, b)")).to_have_count(0)
    assert page.evaluate("() => document.documentElement.scrollWidth") == 390


def test_a_long_list_is_fetched_a_page_at_a_time(page, machine):
    machine.request(batch=[{"action": "todo.add", "text": f"Number {number}"} for number in range(500)])
    sizes = []
    page.on("response", lambda response: "request" in response.url and sizes.append(response.headers["content-length"]))
    visit(page, "To-dos")
    expect(page.get_by_role("checkbox")).to_have_count(40)
    assert max(map(int, sizes)) < 10_000

    press(page, "Show more")
    expect(page.get_by_role("checkbox")).to_have_count(80)


def test_a_slip_in_a_weight_is_remarked_on(page, machine):
    invented.fill(machine, days=14)
    visit(page, "Weight")
    enter(page, "Add a weight", "178")

    expect(notice(page)).to_contain_text("far from")
    button(page, "Undo").click()
    eventually(lambda: machine.records("measurements")[-1]["value"] != 178)
