"""What waits on the relay, whether the page or the daemon has put it there, and what that costs."""

import json
from datetime import timedelta

from playwright.sync_api import expect

import invented
from machine import eventually
from phone import Phone, pair
from screen import enter, press, visit


def slots(relay, phone):
    return [event["sequence_id"].split("-")[0] for event in relay.waiting(phone.alerts)]


def in_hours(hours):
    return (invented.now() + timedelta(hours=hours)).strftime("%H:%M")


def test_the_daemon_leaves_the_pages_alert(phone, machine, relay):
    press(phone.page, "Start fast")
    phone.exchange()
    alerts = relay.waiting(phone.alerts)
    phone.settle()

    assert len(alerts) == 1
    assert relay.waiting(phone.alerts) == alerts


def test_the_page_withdraws_the_daemons_alert(new_phone, machine, relay):
    machine.ctl("start")
    phone = new_phone()
    assert slots(relay, phone) == ["goal"]
    machine.stop_daemon()

    press(phone.page, "End fast")
    phone.exchange()

    assert slots(relay, phone) == []
    expect(phone.standing).to_contain_text("No goal alert due")


def test_the_page_does_not_bring_back_an_alert_that_the_desk_has_ended(phone, machine, relay):
    press(phone.page, "Start fast")
    phone.settle()

    machine.ctl("stop")
    eventually(lambda: slots(relay, phone) == [])
    machine.stop_daemon()
    phone.exchange()

    assert slots(relay, phone) == []


def test_a_second_browser_does_not_bring_back_an_alert_either(new_context, machine, relay, host):
    machine.ctl("start")
    pairing = pair(machine, relay, host)
    first, second = [Phone(new_context(), machine, pairing) for _ in range(2)]
    machine.stop_daemon()
    press(first.page, "End fast")
    expect(first.standing).to_contain_text("1 waiting")
    first.exchange()

    second.page.clock.install(time=invented.now() + timedelta(minutes=1))
    visit(second.page, "To-dos")
    enter(second.page, "Add a to-do", "Later than the end")
    expect(second.standing).to_contain_text("1 waiting")
    second.exchange()

    assert slots(relay, first) == []


def test_two_alerts_become_one(phone, machine, relay):
    press(phone.page, "Start fast")
    phone.settle()
    relay.fetch(f"{phone.alerts}/goal?delay=1h", "A stray one")

    phone.exchange()

    assert [event["message"] for event in relay.waiting(phone.alerts)] == ["Time is up."]


def test_reminders_wait_for_three_days_and_a_start_withdraws_the_next(new_phone, machine, relay):
    machine.ctl("config", "set", "reminders.start", in_hours(2))
    phone = new_phone()
    phone.settle()
    assert slots(relay, phone) == ["at"] * 3
    machine.stop_daemon()

    press(phone.page, "Start fast")
    phone.exchange()

    assert slots(relay, phone) == ["goal", "at", "at"]


def test_a_due_todo_rings_until_it_is_completed(new_phone, machine, relay):
    machine.request(action="todo.add", text="Call back", due=(invented.now() + timedelta(hours=2)).isoformat())
    phone = new_phone()
    assert slots(relay, phone) == ["at"]
    machine.stop_daemon()

    visit(phone.page, "To-dos")
    phone.page.get_by_role("checkbox", name="Call back").click()
    expect(phone.standing).to_contain_text("1 waiting")
    phone.exchange()

    assert slots(relay, phone) == []


def test_with_five_years_a_change_costs_one_message(new_phone, machine, relay):
    invented.fill(machine, days=1826)
    phone = new_phone()
    phone.settle()
    before = relay.messages_used()

    for words in [["measure", "weight", "79"], ["todo", "add", "Buy salt"], ["journal", "A calm day."]]:
        machine.ctl(*words)
        phone.settle()
    for words in [["pomodoro", "start"], ["track", "10m ago", "Mail"], ["track", "stop"]]:
        machine.ctl(*words)
        phone.settle()

    assert relay.messages_used() - before == 3


def test_the_last_messages_of_the_day_are_kept_for_alerts(phone, machine, relay):
    relay.restart("--visitor-message-daily-limit", "45")
    phone.settle()
    while relay.messages_used() < 15:
        relay.fetch("filler", "x")

    machine.ctl("todo", "add", "Buy salt")
    check = machine.run("ctl", "app", "check")
    assert check.returncode == 1
    assert "kept for alerts" in check.stdout
    assert relay.messages_used() == 15

    machine.ctl("start")
    eventually(lambda: slots(relay, phone) == ["goal"])
    phone.exchange()
    expect(phone.page.get_by_role("button", name="End fast")).to_be_visible()


def test_the_page_obeys_a_spent_quota(phone, machine, relay):
    machine.stop_daemon()
    relay.restart("--visitor-message-daily-limit", "1")
    relay.fetch("filler", "x")
    posts = []
    phone.context.on("request", lambda request: request.method != "GET" and posts.append(request.url))

    visit(phone.page, "To-dos")
    for text in ["One", "Two", "Three"]:
        enter(phone.page, "Add a to-do", text)
        expect(phone.page.get_by_role("checkbox", name=text)).to_be_visible()
        phone.exchange()
    phone.page.reload()
    phone.exchange()

    assert len(posts) == 1
    expect(phone.standing).to_contain_text("3 waiting · quota used up")


def test_the_page_obeys_a_rate_limit(phone, machine, relay):
    machine.stop_daemon()
    relay.restart("--visitor-request-limit-replenish", "1h", burst=2)
    statuses = []
    phone.context.on("response", lambda response: statuses.append(response.status))

    for _ in range(8):
        phone.exchange()

    assert statuses.count(429) == 1
    assert statuses[-1] == 429


def test_the_buttons_work_beside_the_app(phone, machine, relay):
    topic = json.loads(machine.ctl("phone", "setup", relay.url, "--json"))["topic"]
    start = relay.delivered(topic)[-1]["actions"][0]
    options = f"?delay={start['headers']['Delay']}&tags={start['headers']['Tags']}"

    relay.fetch(start["url"].removeprefix(relay.url + "/") + options, start["body"])
    machine.ctl("phone", "check")
    machine.ctl("phone", "off")
    phone.settle()

    expect(phone.page.get_by_role("button", name="End fast")).to_be_visible()
    assert slots(relay, phone) == ["goal"]
