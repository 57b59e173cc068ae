"""An action is applied once, or comes back, whatever happens to the phone, the relay and the store."""

import json
import re
import shutil
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

import invented
from machine import ROOT, eventually
from phone import Phone, pair
from screen import box, button, enter, press, sheet, visit


def add_todo(page, text):
    visit(page, "To-dos")
    enter(page, "Add a to-do", text)
    expect(page.get_by_role("checkbox", name=text)).to_be_visible()


def outbox_on(relay, phone):
    mailbox = phone.kept("pairing")["topics"]["mail"]
    [outbox] = [event for event in relay.waiting(mailbox) if event["sequence_id"].startswith("outbox")]
    return mailbox, outbox["sequence_id"], outbox["message"]


def restore(machine, backup):
    machine.stop_daemon()
    result = machine.run("vigild", "--restore", str(backup))
    assert result.returncode == 0, result.stderr
    machine.start_daemon()


def back_up(machine):
    """The daemon leaves a current backup when it stops."""
    machine.stop_daemon()
    backup = machine.home / "backup.db"
    shutil.copy(machine.home / ".local/share/vigil/vigil.db", backup)
    machine.start_daemon()
    return backup


def test_what_waited_in_release_3_is_sent(phone, machine):
    """Its second action is about a to-do that this store lacks."""
    log = json.loads((ROOT / "Tests/Fixtures/Release3/phone/log.json").read_text())
    phone.keep("log", log)

    phone.page.reload()
    eventually(lambda: phone.kept("contact").get("deliveredUpTo") == 2)
    phone.settle()

    assert machine.texts("todos") == ["Call the garage"]
    assert [deed["stage"] for deed in phone.kept("log")["deeds"]] == ["done", "returned"]


def test_the_relay_forgets_everything(phone, machine, relay):
    machine.stop_daemon()
    press(phone.page, "Start fast")
    add_todo(phone.page, "Buy salt")
    phone.exchange()

    relay.restart()
    phone.page.reload()
    phone.exchange()
    eventually(lambda: [event["sequence_id"] for event in relay.waiting(phone.alerts)] == ["goal"], seconds=60)
    machine.start_daemon()
    phone.settle()

    expect(phone.standing).to_contain_text("0 waiting")
    assert machine.texts("todos") == ["Buy salt"]
    assert machine.get("/timers/fast/phase") == "running"


def test_a_new_browser_asks_for_the_tables_that_the_relay_has_lost(new_context, machine, relay, host):
    machine.ctl("todo", "add", "Buy salt")
    pairing = pair(machine, relay, host)
    first = Phone(new_context(), machine, pairing)
    topic = first.kept("pairing")["topics"]["tables"]
    for event in relay.waiting(topic):
        relay.put(topic, event["sequence_id"], "gone")

    second = Phone(new_context(), machine, pairing)
    visit(second.page, "To-dos")

    expect(second.page.get_by_role("checkbox", name="Buy salt")).to_be_visible(timeout=60_000)


def test_the_page_is_open_twice(phone, machine, host):
    other = phone.context.new_page()
    other.goto(host.url)
    add_todo(phone.page, "One")
    add_todo(other, "Two")
    expect(phone.page.get_by_role("checkbox", name="Two")).to_be_visible()
    phone.settle()

    assert machine.texts("todos") == ["One", "Two"]
    expect(other.get_by_role("button", name="0 waiting")).to_be_visible()


def test_a_replay_after_a_purge_brings_nothing_back(phone, machine, relay):
    add_todo(phone.page, "A secret errand")
    phone.settle()
    replay = outbox_on(relay, phone)
    machine.ctl("todo", "rm", "1")
    machine.ctl("send", "purge", "confirm=true")
    machine.ctl("app", "check")

    relay.put(*replay)
    phone.settle()

    assert machine.texts("todos") == []
    assert "secret errand" not in json.dumps([phone.kept("view"), phone.kept("log")])
    files = [path for path in (machine.home / ".local/share/vigil").rglob("*") if path.is_file()]
    assert [path.name for path in files if b"secret errand" in path.read_bytes()] == []


def test_what_a_restore_takes_away_comes_back_to_the_page(phone, machine):
    backup = back_up(machine)
    add_todo(phone.page, "Before the restore")
    phone.settle()

    restore(machine, backup)
    add_todo(phone.page, "After the restore")
    phone.settle()
    assert machine.texts("todos") == ["After the restore"]
    phone.standing.click()
    expect(sheet(phone.page)).to_contain_text("Before the restore")
    press(phone.page, "Send again")
    phone.settle()

    assert machine.texts("todos") == ["After the restore", "Before the restore"]


def test_the_same_when_the_whole_data_folder_is_put_back(phone, machine):
    data, copy = machine.home / ".local/share/vigil", machine.home / "copy"
    machine.stop_daemon()
    shutil.copytree(data, copy)
    machine.start_daemon()
    for text in ["First", "Second"]:
        add_todo(phone.page, text)
        phone.settle()

    machine.stop_daemon()
    shutil.rmtree(data)
    copy.rename(data)
    machine.start_daemon()
    phone.settle()

    assert machine.texts("todos") == ["Second"]
    expect(phone.standing).to_contain_text("1 change came back")


def test_a_backup_from_before_the_pairing_keeps_the_phone(new_phone, machine):
    backup = back_up(machine)
    phone = new_phone()

    restore(machine, backup)
    add_todo(phone.page, "Buy salt")
    phone.settle()

    assert machine.texts("todos") == ["Buy salt"]


@pytest.mark.parametrize("minutes", [-4, 4, 25])
def test_the_phones_clock_is_off(new_context, machine, relay, host, minutes):
    machine.ctl("start", "5h ago")
    machine.ctl("stop")
    context = new_context()
    context.clock.install(time=invented.now() + timedelta(minutes=minutes))
    phone = Phone(context, machine, pair(machine, relay, host))

    press(phone.page, "Start fast")
    visit(phone.page, "Weight")
    enter(phone.page, "Add a weight", "80")
    phone.settle()

    expect(phone.standing).to_contain_text(re.compile("^0 waiting · Alert set"))
    assert abs(datetime.fromisoformat(machine.get("/timers/fast/start")) - invented.now()) < timedelta(minutes=1)
    assert len(machine.records("measurements")) == 1
    expect(phone.page.get_by_role("alert")).to_contain_text(f"{abs(minutes)}m {'fast' if minutes > 0 else 'slow'}")
    assert [event["sequence_id"] for event in relay.waiting(phone.alerts)] == ["goal"]


def test_words_that_cannot_be_read_come_back_into_their_box(phone, machine):
    add_todo(phone.page, "Buy salt due:someday-soon")
    phone.settle()

    expect(phone.standing).to_contain_text("1 change came back")
    phone.standing.click()
    expect(sheet(phone.page).get_by_role("alert")).to_contain_text("someday-soon")
    expect(button(phone.page, "Send again")).to_be_hidden()
    press(phone.page, "Edit")
    expect(box(phone.page, "Add a to-do")).to_have_value("Buy salt due:someday-soon")
    assert machine.texts("todos") == []


@pytest.mark.parametrize("detour, waiting", [([], 1), (["Undo", "Redo"], 3)])
def test_an_edit_that_cannot_be_read_comes_back_into_its_form(new_phone, machine, detour, waiting):
    machine.ctl("todo", "add", "Old")
    phone = new_phone()
    page = phone.page
    visit(page, "To-dos")
    page.get_by_role("button", name="Old").click()
    box(page, "Due").fill("soonish")
    box(page, "Notes, one a line").fill("A long note")
    phone.context.set_offline(True)
    press(page, "Save", *detour)
    expect(phone.standing).to_contain_text(f"{waiting} waiting")
    phone.context.set_offline(False)
    phone.settle()

    phone.standing.click()
    expect(sheet(page).get_by_role("listitem").first.get_by_role("button")).to_have_text(["Drop it", "Edit"])
    press(page, "Edit")
    expect(box(page, "Due")).to_have_value("soonish")
    box(page, "Due").fill("2040-02-02")
    press(page, "Save")
    expect(phone.standing).to_contain_text(re.compile("^1 waiting"))
    phone.settle()

    [todo] = machine.records("todos")
    assert (todo["due"], todo["annotations"]) == ("2040-02-02", ["A long note"])


def test_an_edit_that_was_overtaken_comes_back_beside_the_other_text(new_phone, machine):
    machine.ctl("todo", "add", "Old")
    phone = new_phone()
    page = phone.page
    phone.context.set_offline(True)
    machine.ctl("todo", "edit", "1", "From the desk")
    visit(page, "To-dos")
    page.get_by_role("button", name="Old").click()
    box(page, "To-do").fill("Mine")
    press(page, "Save")
    expect(phone.standing).to_contain_text("1 waiting")
    phone.context.set_offline(False)
    phone.settle()

    phone.standing.click()
    press(page, "Edit")
    expect(sheet(page)).to_contain_text("Changed elsewhere to:From the desk")
    box(page, "To-do").fill("Mine, and the desk's")
    press(page, "Replace with mine")
    expect(phone.standing).to_contain_text(re.compile("^1 waiting"))
    phone.settle()

    assert machine.texts("todos") == ["Mine, and the desk's"]


@pytest.mark.parametrize("way, outcome", [("Save", ["Mine"]), ("Remove", [])])
def test_an_unseen_change_is_overridden_only_when_asked(new_phone, machine, way, outcome):
    machine.ctl("todo", "add", "Old")
    phone = new_phone()
    phone.context.set_offline(True)
    machine.ctl("todo", "edit", "1", "From the desk")
    visit(phone.page, "To-dos")
    phone.page.get_by_role("button", name="Old").click()
    box(phone.page, "To-do").fill("Mine")
    press(phone.page, way)
    phone.context.set_offline(False)
    phone.settle()
    assert machine.texts("todos") == ["From the desk"]

    phone.standing.click()
    press(phone.page, "Send again")
    phone.settle()
    assert machine.texts("todos") == outcome


@pytest.mark.parametrize("kind, noun, adding, route, edits", [
    ("todos", "todo", ["todo", "add", "Old", "+shop", "pri:A", "due:2040-01-01"], "todos?sheet=todo",
     {"Due": ("2040-02-02", "due", "2040-02-02")}),
    ("entries", "entry", ["journal", "--at", "2024-03-05 09:00", "Old"], "journal?sheet=entry",
     {"Entry": ("New", "text", "New")}),
    ("measurements", "measurement", ["weight", "80", "yesterday"], "weight?sheet=reading",
     {"Amount": ("78.5", "value", 78.5)}),
    ("history", "history", ["history", "add", "2024-03-04 20:00", "2024-03-05 12:00"], "history?sheet=fast",
     {"Note": ("New", "note", "New")}),
])
def test_an_edit_of_a_removed_record_is_added_whole(new_phone, machine, host, kind, noun, adding, route, edits):
    machine.ctl(*adding)
    [old] = machine.records(kind)
    phone = new_phone()
    phone.context.set_offline(True)
    machine.request(action=f"{noun}.remove", id=old["id"])
    shown_id = f"fast-{datetime.fromisoformat(old['start']).timestamp():.0f}" if kind == "history" else old["id"]
    phone.page.goto(f"{host.url}#/{route}&id={shown_id}")
    [(label, (typed, member, value))] = edits.items()
    box(phone.page, label).fill(typed)
    press(phone.page, "Save")
    expect(phone.standing).to_contain_text("1 waiting")
    phone.context.set_offline(False)
    phone.settle()

    phone.standing.click()
    press(phone.page, "Add as new")
    expect(phone.standing).to_contain_text(re.compile("^1 waiting"))
    phone.settle()

    [new] = machine.records(kind)
    own = {name: new[name] for name in ["id", "number", "created"] if name in new}
    assert new == old | own | {member: value}


def test_a_fast_that_does_not_fit_comes_back_with_its_times(phone, machine):
    phone.context.set_offline(True)
    machine.ctl("start", "20h ago")
    press(phone.page, "Start fast", "End fast")
    visit(phone.page, "History")
    phone.page.get_by_role("listitem").get_by_role("button").click()
    box(phone.page, "Note").fill("Written afterwards")
    press(phone.page, "Save")
    expect(phone.standing).to_contain_text("3 waiting")
    phone.context.set_offline(False)
    phone.settle()
    assert machine.get("/timers/fast/phase") == "running"

    phone.standing.click()
    expect(sheet(phone.page)).to_contain_text("A fast was already running.")
    sheet(phone.page).get_by_role("button", name="Add as a fast").first.click()
    expect(phone.page.get_by_label("Start")).to_have_value(re.compile(str(invented.now().year)))

    box(phone.page, "Start").fill("2024-03-04T20:00")
    box(phone.page, "End").fill("2024-03-05T12:00")
    press(phone.page, "Add")
    expect(phone.standing).to_contain_text(re.compile("^1 waiting"))
    phone.settle()
    assert [fast["note"] for fast in machine.records("history")] == ["Written afterwards"]


def test_a_fast_that_came_back_stays_while_its_form_is_closed(phone, machine, host):
    page = phone.page
    phone.context.set_offline(True)
    machine.ctl("history", "add", "2024-03-04 22:00", "2024-03-05 09:00")
    page.goto(host.url + "#/history?sheet=new-fast&id=2024-03-05")
    box(page, "Goal").fill("18h")
    box(page, "Note").fill("Mine")
    press(page, "Add")
    expect(phone.standing).to_contain_text("1 waiting")
    phone.context.set_offline(False)
    phone.settle()

    for _ in range(2):
        phone.standing.click()
        press(page, "Add as a fast")
        expect(box(page, "Goal")).to_have_value("18h")
        expect(box(page, "Note")).to_have_value("Mine")
        press(page, "Cancel")
        expect(phone.standing).to_contain_text("1 change came back")


def test_a_second_end_of_a_fast_offers_no_second_fast(new_phone, machine):
    machine.ctl("start", "5h ago")
    phone = new_phone()
    phone.context.set_offline(True)
    machine.ctl("stop", "1h ago")
    press(phone.page, "End fast")
    phone.context.set_offline(False)
    phone.settle()

    phone.standing.click()
    expect(sheet(phone.page).get_by_role("alert")).to_contain_text("had been ended by then")
    expect(button(phone.page, "Add as a fast")).to_be_hidden()


def test_an_undo_spares_what_the_desk_has_written_since(phone, machine):
    add_todo(phone.page, "Buy salt")
    phone.page.get_by_role("status").hover()
    phone.settle()
    phone.context.set_offline(True)
    machine.ctl("todo", "edit", "1", "Buy salt and pepper")

    press(phone.page, "Undo")
    expect(phone.standing).to_contain_text("1 waiting")
    phone.context.set_offline(False)
    phone.settle()

    assert machine.texts("todos") == ["Buy salt and pepper"]
    expect(phone.page.get_by_role("checkbox", name="Buy salt and pepper")).to_be_visible()
    phone.standing.click()
    expect(sheet(phone.page)).to_contain_text("Undo: Add a to-do")


def test_a_change_to_a_record_that_was_never_added_says_so(phone):
    phone.context.set_offline(True)
    add_todo(phone.page, "Buy salt due:someday-soon")
    phone.page.get_by_role("checkbox").click()
    expect(phone.standing).to_contain_text("2 waiting")
    phone.context.set_offline(False)
    phone.settle()

    phone.standing.click()
    expect(sheet(phone.page).get_by_role("alert").last).to_have_text("Its addition has come back too.")


def test_altered_oversized_and_foreign_messages_change_nothing(new_phone, machine, relay):
    phone, stranger = new_phone(), new_phone()
    machine.stop_daemon()
    add_todo(phone.page, "Genuine")
    add_todo(stranger.page, "Foreign")
    phone.exchange()
    stranger.exchange()
    mailbox, slot, text = outbox_on(relay, phone)
    other_mailbox, other_slot, other_text = outbox_on(relay, stranger)
    for each in [phone, stranger]:
        each.context.set_offline(True)

    relay.put(other_mailbox, other_slot, "1 " + "A" * 4000)
    relay.put(mailbox, other_slot, other_text)
    relay.put(mailbox, slot, text[:40] + ("B" if text[40] == "A" else "A") + text[41:])
    relay.put(mailbox, "outbox-0", "99999999999999999999 x")
    relay.put(mailbox, "head-0", text)
    machine.start_daemon()
    machine.ctl("app", "check")
    assert machine.texts("todos") == []

    phone.context.set_offline(False)
    phone.settle()
    assert machine.texts("todos") == ["Genuine"]


def test_a_replayed_head_is_ignored(phone, machine, relay):
    mailbox = phone.kept("pairing")["topics"]["mail"]
    [old] = [event["message"] for event in relay.waiting(mailbox) if event["sequence_id"] == "head-0"]
    machine.ctl("start")
    phone.settle()
    machine.stop_daemon()

    relay.put(mailbox, "head-0", old)
    phone.exchange()

    expect(phone.page.get_by_role("button", name="End fast")).to_be_visible()


def test_the_relay_sees_no_text(phone, machine, relay):
    machine.ctl("todo", "add", "Desk errand", "due:tomorrow")
    press(phone.page, "Start fast")
    add_todo(phone.page, "Phone errand")
    phone.settle()

    seen = json.dumps([relay.events(topic) for topic in phone.kept("pairing")["topics"].values()])
    assert re.findall(r"(?i)errand|\bfast|to-?dos?\b|weight|entries", seen) == []


def test_a_lost_phone_is_shut_out(new_phone, machine, relay):
    machine.ctl("start")
    lost, kept = new_phone("--name", "old"), new_phone()
    machine.stop_daemon()
    add_todo(lost.page, "From the finder")
    lost.exchange()
    replay = outbox_on(relay, lost)
    relay.restart()
    lost.context.set_offline(True)
    machine.start_daemon()
    backup = back_up(machine)

    machine.ctl("app", "unpair", "old")
    relay.put(*replay)
    restore(machine, backup)
    machine.ctl("app", "check")
    lost.context.set_offline(False)

    expect(lost.page.get_by_role("heading", name="This phone has been unpaired")).to_be_visible()
    assert lost.kept("view") is None
    assert [device["name"] for device in json.loads(machine.ctl("app", "devices", "--json"))] == ["phone"]
    assert machine.texts("todos") == []
    assert relay.waiting(lost.alerts) == []
    assert len(relay.waiting(kept.alerts)) == 1
