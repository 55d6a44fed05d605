"""A model hub on this machine, where tests/run-pytest has told the plug-in to look."""

import os
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from weights import WEIGHTS

ENDPOINT = os.environ["HF_ENDPOINT"]
PINNED = "/facebook/dinov2-small/resolve/ed25f3a31f01632728cabb09d1542f84ab7b0056/model.safetensors"
BYTES = 88249960
DROPPED_AFTER = 1000001


class Hub(BaseHTTPRequestHandler):
    def answer(self, code, body=b"", **headers):
        self.send_response(code)
        for name, value in {"Content_Length": len(body), **headers}.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body)

    def send_weights(self, start, end):
        headers = {"Content_Range": f"bytes {start}-{BYTES - 1}/{BYTES}"} if start else {}
        self.answer(206 if start else 200, WEIGHTS.read_bytes()[start:end],
                    Content_Length=BYTES - start, **headers)

    def do_GET(self):
        self.server.requests.append(self.path)
        self.server.was_asked.set()
        self.server.ranges.append(self.headers["Range"])
        start = int(self.headers.get("Range", "0").removeprefix("bytes=").rstrip("-"))
        behaviour = self.server.first.pop(0) if self.server.first else self.server.behaviour
        match {PINNED: behaviour, "/elsewhere": "good"}.get(self.path):
            case (code, headers):
                self.answer(code, b"Not now", **headers)
            case "redirect":
                self.answer(302, b"Found elsewhere", Location="/elsewhere")
            case "good":
                self.send_weights(start, BYTES)
            case "dropped":
                self.send_weights(start, start + DROPPED_AFTER)
            case "without ranges":
                self.send_weights(0, BYTES)
            case "short":
                self.answer(200, bytes(100000))
            case "wrong":
                self.answer(200, bytes(BYTES))
            case "silent":
                self.rfile.read()
            case _:
                self.answer(404, b"Not found")

    def log_message(self, *_):
        pass


@contextmanager
def serve(behaviour="good"):
    with ThreadingHTTPServer(("127.0.0.1", urlsplit(ENDPOINT).port), Hub) as server:
        server.behaviour, server.requests, server.was_asked = behaviour, [], threading.Event()
        server.first, server.ranges = [], []  # the first answers, before the behaviour applies
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
