import re
from datetime import datetime, timedelta

from playwright.sync_api import expect

import invented
from machine import eventually
from screen import box, button, enter, notice, press, set_visibility, sheet


def fast(machine):
    return machine.get("/timers/fast")


def instant(text):
    return datetime.fromisoformat(text)


def test_a_start_ticks_and_the_bar_follows(page, machine):
    press(page, "Start fast")

    expect(page.get_by_role("timer")).to_have_text(re.compile(r"0:00:(0[2-9]|[1-5]\d)"))
    assert "0:00 / 16h" in machine.ctl("bar", "--once")


def test_the_page_follows_ctl(page, machine):
    machine.ctl("start")
    machine.ctl("adjust", "3h ago")

    expect(page.get_by_role("timer")).to_have_text(re.compile(r"3:0\d:\d\d"))


def test_a_double_click_does_not_end_the_fast_that_it_started(page, machine):
    button(page, "Start fast").dblclick(delay=150)

    expect(button(page, "End fast")).to_be_visible()
    assert machine.records("history") == []


def test_a_start_is_corrected_in_two_taps(page, machine):
    machine.ctl("start")
    before = instant(fast(machine)["start"])

    page.get_by_role("button", name="Started").click()
    page.get_by_role("button", name="−1h").click()

    expect(sheet(page)).to_be_hidden()
    assert instant(fast(machine)["start"]) == before - timedelta(hours=1)


def test_an_end_is_corrected_in_two_taps(page, machine):
    machine.ctl("start", "17h ago")
    press(page, "End fast", "Correct time")
    before = instant(machine.records("history")[0]["end"])

    page.get_by_role("button", name="−30m").click()

    expect(page.get_by_role("button", name="Ended after 16h 30m")).to_be_visible()
    expect(page.get_by_text("Eating window")).to_be_visible()
    assert instant(machine.records("history")[0]["end"]) == before - timedelta(minutes=30)


def test_an_exact_time_is_on_the_machines_clocks_whatever_the_browser_claims(browser, machine):
    machine.ctl("start")
    wanted = (invented.now() - timedelta(days=1)).replace(hour=20, minute=0, second=0)
    with browser.new_context(timezone_id="UTC") as context:
        page = context.new_page()
        page.goto(machine.url)

        page.get_by_role("button", name="Started").click()
        page.get_by_label("Or exactly").fill(wanted.strftime("%Y-%m-%dT%H:%M"))
        press(page, "Save")

        expect(page.get_by_role("button", name="Started")).to_contain_text("Yesterday 20:00")
    assert instant(fast(machine)["start"]) == wanted


def test_a_refusal_stays_in_its_sheet(page, machine):
    machine.ctl("history", "add", "--start", "20h ago", "--end", "30m ago")
    press(page, "Start fast", "Correct time")

    page.get_by_role("button", name="−2h").click()

    expect(sheet(page).get_by_role("alert")).to_contain_text("overlap")


def test_a_goal_lasts_without_a_plan(page, machine):
    page.get_by_role("button", name="Goal").click()
    page.get_by_role("button", name="18:6").click()

    expect(page.get_by_role("button", name="Goal")).to_contain_text("18h")
    assert fast(machine)["chosenGoal"] == 18 * 3600


def test_under_a_plan_a_goal_is_for_one_start(page, machine):
    machine.ctl("plan", "daily", "14h", "20:00")
    expect(page.get_by_text("planned:")).to_be_visible()
    page.get_by_role("button", name="Goal").click()
    enter(page, "Or another", "17h30m")

    press(page, "Start fast")

    expect(page.get_by_role("button", name="17h 30m goal")).to_be_visible()
    assert machine.request(query="today")["startGoal"] == 14 * 3600


def choose_goal(page, name):
    page.get_by_role("button", name="Goal").click()
    page.get_by_role("button", name=name).click()
    expect(sheet(page)).to_be_hidden()


def test_under_a_plan_a_preset_is_for_one_start_too(page, machine):
    machine.ctl("plan", "daily", "14h", "20:00")
    expect(page.get_by_text("planned:")).to_be_visible()

    choose_goal(page, "20:4")
    press(page, "Start fast")

    expect(page.get_by_role("button", name="20h goal")).to_be_visible()


def test_a_goal_that_waits_is_dropped_when_a_fast_starts_elsewhere(page, machine):
    machine.ctl("plan", "daily", "14h", "20:00")
    expect(page.get_by_text("planned:")).to_be_visible()
    choose_goal(page, "20:4")

    machine.ctl("start")
    expect(button(page, "End fast")).to_be_visible()
    machine.ctl("cancel")

    expect(button(page, "Goal 14h")).to_be_visible()


def test_a_goal_that_waits_gives_way_to_a_lasting_one(page, machine):
    machine.ctl("plan", "daily", "14h", "20:00")
    expect(page.get_by_text("planned:")).to_be_visible()
    choose_goal(page, "20:4")
    machine.ctl("plan", "off")

    choose_goal(page, "18:6")
    press(page, "Start fast")

    expect(page.get_by_role("button", name="18h goal")).to_be_visible()


def test_undo_takes_back_the_pages_change_and_no_later_one(page, machine):
    press(page, "Start fast")
    expect(button(page, "End fast")).to_be_visible()
    machine.ctl("todo", "add", "From a script")

    press(page, "Undo")
    expect(button(page, "Start fast")).to_be_visible()
    assert machine.texts("todos") == ["From a script"]

    press(page, "Redo")
    expect(button(page, "End fast")).to_be_visible()


def test_an_older_change_is_taken_back_from_the_list(page, machine):
    machine.ctl("todo", "add", "First")
    machine.ctl("todo", "add", "Second")

    press(page, "Recent changes")
    page.get_by_role("listitem").filter(has_text="First").get_by_role("button", name="Undo").click()

    expect(notice(page)).to_contain_text("Taken back")
    assert machine.texts("todos") == ["Second"]


def test_a_timer_is_started_paused_and_finished(page, machine):
    press(page, "New timer")
    enter(page, "Name and length", "tea 4m")
    press(page, "Pause tea", "Resume tea", "Finish tea")

    expect(page.get_by_role("progressbar")).to_be_hidden()
    assert machine.records("history")[0]["timer"] == "tea"


def test_a_pomodoro_goes_through_its_phases(page, machine):
    press(page, "New pomodoro", "Skip ahead")
    expect(page.get_by_role("progressbar", name="Break")).to_be_visible()

    press(page, "Stop the pomodoro")
    expect(button(page, "New pomodoro")).to_be_visible()


def test_share_is_offered_where_it_is_set_up(page, machine):
    machine.ctl("start")
    expect(button(page, "End fast")).to_be_visible()
    expect(button(page, "Share with friends")).to_be_hidden()

    with invented.provider() as friends:
        machine.ctl("config", "set", "share.url", friends.url + "/friends")
        page.reload()
        press(page, "Share with friends")

        expect(button(page, "Shared. Share again")).to_be_visible()
        assert len(friends.posts) == 1


def test_the_day_has_its_weather_weight_and_what_is_due(page, machine):
    invented.fill(machine, days=14)
    invented.fetch_weather(machine)

    expect(page.get_by_text("Partly cloudy · today 1° to 7°")).to_be_visible()
    expect(page.get_by_role("button", name="Weight")).to_contain_text(" kg")
    expect(page.get_by_text("Overdue since yesterday")).to_be_visible()


def test_the_main_path_needs_only_a_keyboard(page, machine):
    def reach(target):
        for _ in range(40):
            if target.evaluate("(element) => element === document.activeElement"):
                return
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {target}.")

    def activate(target):
        reach(target)
        page.keyboard.press("Enter")

    activate(button(page, "Start fast"))
    expect(button(page, "End fast")).to_be_focused()
    started = page.get_by_role("button", name="Started")
    activate(started)
    activate(page.get_by_role("button", name="−2h"))
    expect(started).to_be_focused()

    activate(page.get_by_role("link", name="To-dos"))
    reach(box(page, "Add a to-do"))
    page.keyboard.type("Buy salt\n")
    reach(page.get_by_role("checkbox", name="Buy salt"))
    page.keyboard.press("Space")
    eventually(lambda: machine.records("todos")[0]["completed"])
    activate(button(page, "Undo"))
    expect(page.get_by_role("checkbox", name="Buy salt")).not_to_be_checked()


def test_a_hidden_page_neither_ticks_nor_asks(context, machine):
    machine.ctl("start")
    page = context.new_page()
    page.clock.install()
    page.goto(machine.url)
    timer = page.get_by_role("timer")
    expect(timer).to_have_text(re.compile("0:00"))

    with page.expect_response("**/events"):
        set_visibility(page, "hidden")
    before = timer.inner_text()
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    machine.ctl("todo", "add", "Meanwhile", "due:today")
    page.clock.run_for(180_000)
    assert timer.inner_text() == before
    assert asked == []

    set_visibility(page, "visible")
    expect(timer).to_have_text(re.compile("0:03"))
    expect(page.get_by_role("checkbox", name="Meanwhile")).to_be_visible()
