"""Invented days of use, up to now, and a stand-in for the weather's provider."""

import contextlib
import json
import math
import random
import threading
from datetime import datetime, time, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from zoneinfo import ZoneInfo

from machine import ZONE, eventually

TODOS = [
    "Renew the passport due:yesterday pri:A +admin",
    "Buy lentils and lemons due:today +shop",
    "Water the plants due:today repeat:weekly +home",
    "Book the dentist due:tomorrow +admin",
    "Sort the photos from the summer, and order prints of the best ones for the hallway +home",
]
ENTRIES = [
    "Long walk before lunch. The last two hours went by unnoticed. @walk",
    "Dinner with friends, so a late start.\nMoved tomorrow's lunch to two. @social",
    "Slept badly. Tea helped. @sleep",
    "Quiet day, finished the report.",
]


def now():
    return datetime.now(ZoneInfo(ZONE)).replace(microsecond=0)


def fill(machine, days, has_plan=False):
    """The last fast ended at least 15 hours ago, which leaves room for one that is running."""
    chance = random.Random(days)
    latest = now() - timedelta(hours=15)
    actions = []
    if has_plan:
        first = now().date() - timedelta(days=days)
        machine.ctl("plan", "sun-fri", "16h", "20:00", "--from", str(first))
    for ago in range(days, 0, -1):
        evening = datetime.combine(now().date() - timedelta(days=ago), time(19, 30), ZoneInfo(ZONE))
        start = evening + timedelta(minutes=chance.randrange(90))
        hours = chance.gauss(16.7 + math.cos(ago / 110) / 2, 1.4) if ago > 12 else 16 + 3 * chance.random()
        end = start + timedelta(minutes=int(60 * min(hours, 22)))
        is_away = 130 < ago < 160
        is_resting = has_plan and start.weekday() == 5
        if end < latest and not is_away and not is_resting and (ago < 12 or chance.random() < 0.9):
            actions.append({"action": "history.add", "start": start.isoformat(), "end": end.isoformat(), "goal": "16h"})
        if not is_away and chance.random() < 0.75:
            weight = round(78 + ago / 260 + 1.5 * math.sin(ago / 70) + chance.gauss(0, 0.3), 1)
            at = evening.replace(hour=7).isoformat()
            actions.append({"action": "measurement.add", "kind": "weight", "value": weight, "at": at})
        if chance.random() < 0.5:
            text = ENTRIES[ago % len(ENTRIES)]
            actions.append({"action": "entry.add", "text": text, "findTags": True, "at": start.isoformat()})
    machine.request(batch=actions)
    for words in TODOS:
        machine.ctl("todo", "add", *words.split())


class Provider(BaseHTTPRequestHandler):
    """Answers as Open-Meteo does, and takes whatever is shared."""

    def do_GET(self):
        place = {"name": "Leipzig", "latitude": 51.3, "longitude": 12.4}
        day = {"time": [str(now().date())], "temperature_2m_min": [1.2], "temperature_2m_max": [7.4]}
        current = {"temperature_2m": 4.3, "weather_code": 2, "is_day": 1}
        self.answer({"results": [place], "utc_offset_seconds": 3600, "current": current, "daily": day})

    def do_POST(self):
        self.server.posts.append(self.rfile.read(int(self.headers["Content-Length"])).decode())
        self.answer({})

    def answer(self, reply):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def provider():
    with ThreadingHTTPServer(("127.0.0.1", 0), Provider) as server:
        server.posts = []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        try:
            yield server
        finally:
            server.shutdown()


def fetch_weather(machine):
    with provider() as server:
        machine.ctl("config", "set", "weather.url", server.url)
        machine.ctl("config", "set", "weather.geocoding_url", server.url)
        # A restart leaves no doubt that the daemon has these addresses.
        machine.stop_daemon()
        machine.start_daemon()
        machine.ctl("weather", "Leipzig")
        eventually(lambda: machine.get("/weather/status") == "ready")
