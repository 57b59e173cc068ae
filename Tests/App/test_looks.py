"""Each screen at both widths, light and dark. The pictures go to .build/app-tests."""

from datetime import timedelta

import pytest
from axe_playwright_python.sync_playwright import Axe

import invented
from machine import ROOT, Machine
from screen import open_and_wait

PICTURES = ROOT / ".build/app-tests"
SCREENS = {
    "today": "today",
    "week": "history?range=week",
    "month": "history",
    "last-month": "history?day={last_month}",
    "year": "history?range=year&day={last_month}",
    "all": "history?range=all",
    "review": "history?view=review",
    "plan": "history?view=plan",
    "time": "history?view=time",
    "weight": "weight",
    "weight-all": "weight?range=all",
    "todos": "todos",
    "journal": "journal",
}
SHEETS = {
    "start": "today?sheet=start",
    "goal": "today?sheet=goal",
    "timer": "today?sheet=timer",
    "stopwatch": "today?sheet=stopwatch",
    "search": "today?sheet=search",
    "changes": "today?sheet=changes",
    "fast": "history?sheet=fast&id=1",
    "planning": "history?view=plan&sheet=plan&id=monday",
    "reading": "weight?sheet=reading&id=1",
    "todo": "todos?sheet=todo&id=3",
    "entry": "journal?sheet=entry&id=1",
}
OVERFLOWING = """() => [...document.querySelectorAll("main *")]
    .filter((element) => element.getBoundingClientRect().right > innerWidth || element.getBoundingClientRect().left < 0)
    .map((element) => element.outerHTML.slice(0, 80))"""


@pytest.fixture(scope="module", params=["empty", "two-weeks", "six-years"])
def store(request):
    machine = Machine()
    machine.name = request.param
    if request.param == "two-weeks":
        invented.fill(machine, days=14)
        machine.ctl("history", "add", "--start", "14h ago", "--end", "2h ago")
    if request.param == "six-years":
        invented.fill(machine, days=2190, has_plan=True)
        invented.fetch_weather(machine)
        machine.ctl("start", "16h", "11h20m ago")
        machine.ctl("timer", "tea", "30m")
        machine.ctl("todo", "edit", "3", "after:2")
        machine.ctl("track", "add", "3h ago", "2h ago", "+work.acme", "+call")
        machine.ctl("track", "95m ago", "5")
        machine.ctl("track", "40m ago", "Write the report", "+work.acme")
        machine.ctl("pomodoro", "start")
        machine.ctl("measure", "water", "750ml")
    machine.start_server()
    yield machine
    machine.close()


@pytest.mark.parametrize("width, height", [(390, 844), (1280, 800)])
def test_nothing_sticks_out_and_axe_finds_nothing(context, store, width, height):
    page = context.new_page()
    page.set_viewport_size({"width": width, "height": height})
    page.goto(store.url)
    page.get_by_role("timer").wait_for()
    last_month = invented.now().date().replace(day=1) - timedelta(days=1)
    faults = {}

    for name, route in (SCREENS | (SHEETS if store.name == "six-years" else {})).items():
        route = route.format(last_month=last_month)
        open_and_wait(page, f"{store.origin}/#/{route}")
        faults[name] = page.evaluate(OVERFLOWING) + page.get_by_role("alert").all_inner_texts()
        for scheme in ["light", "dark"]:
            page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
            page.screenshot(path=PICTURES / f"{store.name}-{name}-{width}-{scheme}.png", full_page=name in SCREENS)
            for violation in Axe().run(page).response["violations"]:
                faults[name] += [f"{scheme} {violation['id']}: {node['html'][:80]}" for node in violation["nodes"]]

    assert {name: found for name, found in faults.items() if found} == {}
