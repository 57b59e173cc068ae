#!/usr/bin/env python3
"""A whole Vigil client. It has no rule of its own: it draws and asks.

    day.py                                   shows the day
    day.py todo Buy salt +shop due:fri       sends words, read as `parse` says
    day.py measurement weight 81.4 yesterday
"""

import json
import os
import socket
import sys
from typing import Any

Message = dict[str, Any]


class Refused(Exception):
    """The daemon refused a request, and nothing changed."""


def socket_path() -> str:
    usual = os.environ.get("XDG_RUNTIME_DIR", "") + "/vigil/socket"
    return os.environ.get("VIGIL_SOCKET") or usual


def ask(request: Message) -> Any:
    """Sends one request, and returns the value of its reply."""
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(socket_path())
        connection.sendall(json.dumps(request).encode() + b"\n")
        reply = json.loads(connection.makefile("rb").readline())
    if not reply["ok"]:
        raise Refused(reply["error"]["message"])
    return reply.get("value")


def say(line: str) -> None:
    """Prints a line, in which a user's text cannot steer the terminal."""
    print("".join(char if char.isprintable() else " " for char in line))


def clock(seconds: int) -> str:
    return f"{seconds // 3600}:{seconds // 60 % 60:02}"


def show_day() -> None:
    today = ask({"query": "today"})
    fast = today["status"]
    progress = f"{clock(fast['elapsed'])} of {clock(fast['goal'])}"
    say(f"{today['day']}: fast {fast['stage']}, {progress}")
    for name, timer in fast["others"].items():
        say(f"{name}: {timer['phase']}")
    for todo in today["due"]:
        mark = "overdue" if todo["number"] in today["overdue"] else "due"
        say(f"#{todo['number']} {mark}: {todo['text']}")
    say(f"{today['open']} open")
    if today["weightText"]:
        say(f"Weight: {today['weightText']}")
    for problem in today["problems"]:
        say(problem["message"])


def send_words(grammar: str, words: list[str]) -> None:
    parsed = ask({"query": "parse", "as": grammar, "words": words})
    if "action" not in parsed:
        raise Refused("These words only ask, so nothing was sent.")
    ask(parsed["action"])
    for sentence in [parsed["summary"], *parsed.get("remarks", [])]:
        say(sentence)


def main(arguments: list[str]) -> None:
    try:
        if arguments:
            send_words(arguments[0], arguments[1:])
        else:
            show_day()
    except Refused as refusal:
        sys.exit(str(refusal))
    except OSError as error:
        sys.exit(f"{socket_path()}: {error.strerror}")


if __name__ == "__main__":
    main(sys.argv[1:])
