"""A worker's line to the host: one JSON document a line, each way."""

from __future__ import annotations

import json
import os
from typing import Any

EVENTS_IN_A_MESSAGE = 500


class Channel:
    """Takes over the standard streams, so that no user's code can read or write a message."""

    def __init__(self) -> None:
        self._requests = os.fdopen(os.dup(0), "rb")
        self._replies = os.fdopen(os.dup(1), "wb")
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in (0, 1, 2):
            os.dup2(nowhere, stream)
        self._encode = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode
        self.events: list[dict[str, Any]] = []
        # The games that have ended since the last message.
        self.rows: list[Any] = []
        self.is_waiting = False
        self.received = 0

    def receive(self) -> dict[str, Any]:
        self.is_waiting = True
        line = self._requests.readline()
        if not line:
            os._exit(0)
        self.received += 1
        self.is_waiting = False
        request: dict[str, Any] = json.loads(line.decode())
        return request

    def send(self, kind: str, content: object) -> None:
        line = self._encode({kind: content}).encode(errors="replace") + b"\n"
        self.is_waiting = True
        self._replies.write(line)
        self._replies.flush()
        self.is_waiting = False

    def tell(self, kind: str, content: object) -> None:
        """Adds an event, which is sent with the next few."""
        self.events.append({kind: content})
        if len(self.events) >= EVENTS_IN_A_MESSAGE:
            self.flush()

    def flush(self) -> None:
        if self.rows:
            self.events.append({"rows": self.rows[:]})
            self.rows.clear()
        if self.events:
            events, self.events = self.events, []
            self.send("events", events)
