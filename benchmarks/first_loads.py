"""A class opens /trees within one second, each browser with an empty cache and six connections.

    python -m benchmarks.first_loads [--students 300] [--url http://127.0.0.1:8000]

Without `--url` it starts its own server, under the usual soft limit of 1,024 open files. The
client is a bare one, since any HTTP library would cost more than the server does.
"""

import asyncio
import re
import resource
import socket
import tempfile
import time
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median, quantiles
from typing import Annotated, Any

import httpx
import typer
import uvloop

from benchmarks.page_files import CONNECTIONS_PER_BROWSER, page_files
from tests.proxy import running_proxy
from tests.server import running_server

USUAL_OPEN_FILES = 1_024
ARRIVAL_SECONDS, PATIENCE_SECONDS = 1, 30
LENGTH = re.compile(rb"(?i)\r\ncontent-length: *(\d+)")
# What Chromium sends for a module, since the server must read it all.
HEADERS = (
    "Connection: keep-alive\r\nUser-Agent: Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36\r\n"
    "Accept: */*\r\nSec-Fetch-Site: same-origin\r\nSec-Fetch-Mode: cors\r\n"
    "Sec-Fetch-Dest: script\r\nAccept-Encoding: gzip, deflate, br\r\nAccept-Language: en\r\n\r\n"
)


class Browser:
    """It asks for a file once the one that names it has come, and keeps its connections open."""

    def __init__(self, site: httpx.URL, files: dict[str, list[str]]) -> None:
        self.site, self.files = site, files
        self.head = f" HTTP/1.1\r\nHost: {site.netloc.decode()}\r\n{HEADERS}"
        self.wanted, self.missing = deque([site.path]), len(files)
        self.idle: list[Connection] = []
        self.opened: list[asyncio.Task[None]] = []
        self.loaded: asyncio.Future[bool] = asyncio.get_running_loop().create_future()

    def ask(self) -> None:
        while self.wanted and self.idle:
            self.idle.pop().get(self.wanted.popleft())
        while self.wanted and len(self.opened) < CONNECTIONS_PER_BROWSER:
            self.opened.append(asyncio.create_task(self.connect(self.wanted.popleft())))

    async def connect(self, path: str) -> None:
        address = self.site.host, self.site.port or 80
        try:
            _, connection = await asyncio.get_running_loop().create_connection(
                lambda: Connection(self), *address, family=socket.AF_INET
            )
        except OSError:
            self.finish(False)
        else:
            connection.get(path)

    def got(self, connection: "Connection") -> None:
        self.missing -= 1
        self.wanted += self.files[connection.path]
        self.idle.append(connection)
        if not self.missing:
            self.finish(True)
        self.ask()

    def finish(self, is_whole: bool) -> None:
        if not self.loaded.done():
            self.loaded.set_result(is_whole)


class Connection(asyncio.Protocol):
    def __init__(self, browser: Browser) -> None:
        self.browser, self.path, self.received = browser, "", b""

    def connection_made(self, transport: Any) -> None:
        self.transport = transport

    def get(self, path: str) -> None:
        self.path, self.received = path, b""
        self.transport.write(f"GET {path}{self.browser.head}".encode())

    def data_received(self, data: bytes) -> None:
        self.received += data
        if (end := self.received.find(b"\r\n\r\n")) < 0:
            return
        length = LENGTH.search(self.received, 0, end)
        if not (length and self.received.startswith(b"HTTP/1.1 200")):
            self.browser.finish(False)
        elif len(self.received) == end + 4 + int(length[1]):
            self.browser.got(self)

    def connection_lost(self, error: Exception | None) -> None:
        self.browser.finish(False)


async def crowd(site: httpx.URL, files: dict[str, list[str]], students: int) -> list[float]:
    """The seconds of each load that succeeded, from the moment at which it was due to begin."""
    browsers = [Browser(site, files) for _ in range(students)]
    start = time.monotonic()

    async def load(number: int) -> float | None:
        due = start + ARRIVAL_SECONDS * number / students
        await asyncio.sleep(due - time.monotonic())
        browsers[number].ask()
        done, _ = await asyncio.wait([browsers[number].loaded], timeout=PATIENCE_SECONDS)
        return time.monotonic() - due if done and done.pop().result() else None

    seconds = await asyncio.gather(*map(load, range(students)))
    for browser in browsers:
        for connection in browser.idle:
            connection.transport.close()
    return [each for each in seconds if each is not None]


@contextmanager
def open_files(most: int) -> Iterator[None]:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, hard), hard))
    yield
    resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))


def main(
    students: Annotated[list[int] | None, typer.Option(help="300 and 1,000 by default.")] = None,
    url: Annotated[str | None, typer.Option(help="A server or a proxy of your own.")] = None,
    proxy: Annotated[bool, typer.Option(help="Put deploy/'s nginx in front.")] = False,
    rounds: int = 3,
) -> None:
    with ExitStack() as stack:
        if not url:
            with open_files(USUAL_OPEN_FILES):
                url = stack.enter_context(running_server(workers=2))
        stack.enter_context(open_files(65_536))
        if proxy:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            url = stack.enter_context(running_proxy(folder, [url], ""))
        page = f"{url.rstrip('/')}/trees"
        files = page_files(page)
        for size in students or [300, 1_000]:
            for _ in range(rounds):
                time.sleep(1)  # The server closes the last round's connections.
                seconds = uvloop.run(crowd(httpx.URL(page), files, size))
                summary = f"{size} students, {len(files)} files each: {size - len(seconds)} failed"
                if len(seconds) > 1:
                    p95 = quantiles(seconds, n=20)[-1]
                    summary += f", p50 {median(seconds):.2f} s, p95 {p95:.2f} s"
                print(summary, flush=True)


if __name__ == "__main__":
    typer.run(main)
