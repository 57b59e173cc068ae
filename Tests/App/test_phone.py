"""The phone's page against a real daemon and a real relay: what it shows, and what it can do."""

import json
import re
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

import invented
from machine import eventually
from screen import box, button, enter, open_and_wait, press, sheet, visit


def correct_start(page, shift):
    page.get_by_role("button", name="Started").click()
    page.get_by_role("button", name=shift).click()


def test_a_fast_while_the_computer_is_off(new_phone, machine, relay, host):
    invented.fill(machine, days=30)
    machine.ctl("goal", "1h30s")
    fasts_before = len(machine.records("history"))
    phone = new_phone()
    page = phone.page

    machine.stop_daemon()
    host.stop()
    phone.context.set_offline(True)
    page.reload()
    pressed = invented.now()
    press(page, "Start fast")
    correct_start(page, "−1h")
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"1:00:\d\d"))
    page.get_by_role("checkbox", name="Buy lentils and lemons").click()
    visit(page, "Weight")
    enter(page, "Add a weight", "70,3")
    expect(phone.standing).to_contain_text("4 waiting · offline · Alert not set yet")

    phone.context.set_offline(False)
    expect(phone.standing).to_contain_text("Alert set for")
    alerts = eventually(lambda: relay.delivered(phone.alerts), seconds=90)
    assert [(alert["title"], alert["message"]) for alert in alerts] == [("Vigil", "Time is up.")]
    visit(page, "Today")
    press(page, "End fast")
    ended = invented.now()
    expect(phone.standing).to_contain_text("5 waiting")
    phone.exchange()

    machine.start_daemon()
    phone.settle()
    expect(phone.standing).to_contain_text("0 waiting")
    [fast] = machine.records("history")[fasts_before:]
    assert abs(datetime.fromisoformat(fast["start"]) - (pressed - timedelta(hours=1))) <= timedelta(seconds=3)
    assert abs(datetime.fromisoformat(fast["end"]) - ended) <= timedelta(seconds=3)
    assert machine.records("measurements")[-1]["value"] == 70.3
    assert [todo["text"] for todo in machine.records("todos") if todo["completed"]] == ["Buy lentils and lemons"]
    assert [event["sequence_id"] for event in relay.waiting(phone.alerts)].count("goal") == 0


@pytest.mark.parametrize("screen, label, words", [
    ("To-dos", "Add a to-do", "Buy salt due:fri"), ("Weight", "Add a weight", "80"),
    ("Journal", "Write an entry", "A walk"),
])
def test_a_new_record_is_marked_until_the_computer_has_it(phone, screen, label, words):
    mark = phone.page.get_by_text("Not on the computer yet")
    phone.context.set_offline(True)
    visit(phone.page, screen)
    box(phone.page, label).fill(words)
    box(phone.page, label).press("Control+Enter" if screen == "Journal" else "Enter")
    expect(mark).to_be_visible()

    phone.context.set_offline(False)
    phone.settle()
    expect(mark).to_be_hidden()


def test_changes_cross_by_themselves(phone, machine):
    visit(phone.page, "To-dos")
    machine.ctl("todo", "add", "From the desk")
    enter(phone.page, "Add a to-do", "From the phone")

    expect(phone.page.get_by_role("checkbox", name="From the desk")).to_be_visible(timeout=60_000)
    eventually(lambda: "From the phone" in machine.texts("todos"), seconds=60)


SAME_ON_BOTH = ["history?range=week", "history", "history?day={long_ago}", "history?range=week&day={long_ago}",
                "history?range=year", "history?range=year&day={long_ago}", "history?range=all", "history?view=plan",
                "history?view=review", "weight?range=30", "weight", "weight?range=365", "weight?range=all", "todos",
                "todos?list=blocked"]


@pytest.mark.parametrize("has_plan", [False, True])
def test_it_shows_what_the_desktop_shows(new_phone, machine, host, context, has_plan):
    invented.fill(machine, days=900, has_plan=has_plan)
    machine.ctl("start", "3h ago")
    machine.ctl("todo", "done", "3")
    machine.ctl("todo", "edit", "4", "after:1")
    phone = new_phone()
    press(phone.page, "Set up", "I have subscribed")
    eventually(lambda: phone.kept("subscribed-topic", "drafts"))
    desk = context.new_page()
    desk.goto(machine.url)
    desk.get_by_role("timer").wait_for()
    long_ago = invented.now().date() - timedelta(days=500)

    def shown(page, url):
        open_and_wait(page, url)
        lines = "\n".join(page.locator("main > :not(.standing)").all_inner_texts()).splitlines()
        # Only the desktop has this tab.
        return [line for line in lines if line != "Time"]

    for route in SAME_ON_BOTH:
        fragment = "#/" + route.format(long_ago=long_ago)
        assert shown(phone.page, host.url + fragment) == shown(desk, f"{machine.origin}/{fragment}"), route


def test_typed_words_are_read_by_the_daemon(phone, machine):
    visit(phone.page, "To-dos")
    enter(phone.page, "Add a to-do", "Buy salt +shop pri:A")
    expect(phone.page.get_by_role("checkbox", name="Buy salt +shop pri:A")).to_be_visible()
    phone.settle()

    expect(phone.page.get_by_role("checkbox", name="Buy salt", exact=True)).to_be_visible()
    assert [(todo["tags"], todo["priority"]) for todo in machine.records("todos")] == [(["shop"], "A")]


@pytest.mark.parametrize("first", ["Egs +farm due:2040-01-01", "Egs +farm due:someday-soon"])
def test_words_are_corrected_before_the_daemon_has_read_them(phone, machine, first):
    machine.stop_daemon()
    visit(phone.page, "To-dos")
    enter(phone.page, "Add a to-do", first)
    phone.page.get_by_role("button", name="Egs").click()
    enter(phone.page, "To-do", "Eggs +shop due:2040-02-02")
    expect(phone.page.get_by_role("checkbox")).to_have_accessible_name("Eggs +shop due:2040-02-02")
    phone.standing.click()
    expect(sheet(phone.page).get_by_role("listitem").filter(has_text="Eggs")).to_contain_text("Change a to-do")
    phone.page.keyboard.press("Escape")
    machine.start_daemon()
    phone.settle()

    assert [(todo["text"], todo["tags"], todo["due"]) for todo in machine.records("todos")] == [
        ("Eggs", ["shop"], "2040-02-02")]
    assert f"added to-do #{machine.records('todos')[0]['number']}, on the phone" in machine.ctl("log")
    expect(phone.standing).to_contain_text(re.compile("^0 waiting"))


def test_a_new_plan_gives_the_next_start_its_goal(phone, machine, host):
    machine.stop_daemon()
    phone.page.goto(host.url + "#/history?view=plan")
    press(phone.page, "Make a plan")
    enter(phone.page, "Goal", "18h")
    expect(phone.page.get_by_role("button", name="Monday 18h")).to_be_visible()
    phone.page.wait_for_function("() => !history.state?.isSheet")

    visit(phone.page, "Today")
    press(phone.page, "Start fast")

    expect(phone.page.get_by_role("button", name="18h goal")).to_be_visible()


def test_a_new_plan_begins_with_the_usual_goal(new_phone, machine, host):
    machine.ctl("goal", "14h")
    page = new_phone().page
    page.goto(host.url + "#/history?view=plan")

    press(page, "Make a plan")

    expect(box(page, "Goal")).to_have_value("14h")


def test_an_overlap_is_refused_at_once(new_phone, machine, host):
    machine.ctl("history", "add", "2024-03-04 20:00", "2024-03-05 12:12")
    phone = new_phone()

    phone.page.goto(host.url + "#/history?sheet=new-fast&id=2024-03-05")
    press(phone.page, "Add")

    expect(sheet(phone.page).get_by_role("alert")).to_have_text("That overlaps another fast.")


def test_an_old_fast_is_corrected_and_another_removed(new_phone, machine, host):
    machine.ctl("history", "add", "2024-03-04 20:00", "2024-03-05 12:00")
    machine.ctl("history", "add", "2024-03-05 20:00", "2024-03-06 13:00")
    phone = new_phone()
    phone.page.goto(host.url + "#/history?day=2024-03-05")

    phone.page.get_by_role("button", name="Tue 5 Mar 2024 ·").click()
    phone.page.get_by_label("End").fill("2024-03-05T14:00")
    box(phone.page, "Note").fill("Late lunch")
    press(phone.page, "Save")
    phone.page.get_by_role("button", name="Wed 6 Mar 2024 ·").click()
    press(phone.page, "Remove")
    expect(phone.page.get_by_role("button", name="Tue 5 Mar 2024 · 18h")).to_be_visible()
    phone.settle()

    [fast] = machine.records("history")
    assert (fast["end"], fast["note"]) == ("2024-03-05T13:00:00Z", "Late lunch")


def test_the_plan_an_entry_and_a_past_fast(phone, machine, host):
    page = phone.page
    page.goto(host.url + "#/history?view=plan")
    press(page, "Make a plan", "Save")
    expect(sheet(page)).to_be_hidden()
    enter(page, "Add rest dates", "2040-12-24")
    visit(page, "Journal")
    box(page, "Write an entry").fill("Calm. @mood")
    press(page, "Save")
    page.goto(host.url + "#/history?sheet=new-fast&id=2024-03-05")
    press(page, "Add")
    expect(phone.standing).to_contain_text("4 waiting")
    phone.settle()

    assert [change["goal"] for change in machine.records("plan")] == [16 * 3600]
    assert [rest["day"] for rest in machine.records("restDays")] == ["2040-12-24"]
    assert [entry["tags"] for entry in machine.records("entries")] == [["mood"]]
    assert [fast["start"] for fast in machine.records("history")] == ["2024-03-04T19:00:00Z"]


@pytest.mark.parametrize("has_arrived", [False, True])
def test_an_end_is_undone(new_phone, machine, has_arrived):
    machine.ctl("start", "3h ago")
    phone = new_phone()
    press(phone.page, "End fast")
    phone.page.get_by_role("status").hover()
    if has_arrived:
        phone.settle()
        assert len(machine.records("history")) == 1
    phone.context.set_offline(True)

    press(phone.page, "Undo")
    expect(phone.page.get_by_role("timer")).to_have_text(re.compile(r"3:0\d:\d\d"))
    phone.context.set_offline(False)
    phone.settle()

    assert machine.get("/timers/fast/phase") == "running"
    assert machine.records("history") == []


def test_a_start_is_undone_and_redone(phone, machine):
    press(phone.page, "Start fast", "Undo")
    expect(button(phone.page, "Start fast")).to_be_visible()
    press(phone.page, "Redo")
    phone.settle()

    expect(button(phone.page, "End fast")).to_be_visible()
    assert machine.get("/timers/fast/phase") == "running"


def test_the_goal_is_chosen(phone, machine):
    phone.page.get_by_role("button", name="Goal 16h").click()
    enter(phone.page, "Or another", "soon")
    expect(sheet(phone.page)).to_contain_text("is not a goal")
    enter(phone.page, "Or another", "17h 30m")
    press(phone.page, "Start fast")
    expect(phone.page.get_by_role("button", name="17h 30m goal")).to_be_visible()
    phone.settle()

    assert machine.get("/timers/fast/goal") == 17.5 * 3600


def test_the_link_leaves_the_address_and_the_key_cannot_be_read(phone):
    secret = phone.link.split("secret=")[1]

    assert "secret" not in phone.page.url
    assert secret not in json.dumps(phone.kept("pairing"))


def test_a_link_is_pasted(context, machine, relay, host):
    link = json.loads(machine.ctl("app", "pair", relay.url, "--url", host.url, "--json"))["link"]
    page = context.new_page()
    page.goto(host.url)

    enter(page, "Paste link", link[:-1])
    expect(page.get_by_role("alert")).to_contain_text("not a whole pairing link")
    enter(page, "Paste link", link)
    expect(page.get_by_role("timer")).to_be_visible()


def test_a_link_with_a_wrong_secret_can_be_replaced(context, machine, relay, host):
    link = json.loads(machine.ctl("app", "pair", relay.url, "--url", host.url, "--json"))["link"]
    page = context.new_page()
    page.goto(link[:-43] + "A" * 43)

    enter(page, "Paste link", link)

    expect(page.get_by_role("timer")).to_be_visible()


def test_another_link_takes_over_only_when_asked(phone, machine, relay, host):
    mailbox = phone.kept("pairing")["topics"]["mail"]
    other = json.loads(machine.ctl("app", "pair", relay.url, "--url", host.url, "--json"))["link"]

    phone.page.goto(other)
    press(phone.page, "Cancel")

    expect(phone.page.get_by_role("timer")).to_be_visible()
    assert phone.kept("pairing")["topics"]["mail"] == mailbox


def test_safari_keeps_the_link_until_the_app_is_installed(context, machine, relay, host):
    link = json.loads(machine.ctl("app", "pair", relay.url, "--url", host.url, "--json"))["link"]
    context.add_init_script("navigator.standalone = false")
    page = context.new_page()
    page.goto(link)

    expect(page.get_by_role("heading", name="Add Vigil to the Home Screen")).to_be_visible()
    assert page.url == link
    manifest = page.locator("link[rel=manifest]").get_attribute("href")
    assert "start_url" not in json.loads((host.folder / manifest).read_text())
