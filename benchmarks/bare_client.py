"""An HTTP client for the students. Locust's own would take a third of a core from the server."""

import gzip
import socket
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

import httptools
import orjson

PATIENCE_SECONDS = 120


@dataclass
class Reply:
    """It is also the parser's listener."""

    status: int = 0
    chunks: list[bytes] = field(default_factory=list)
    is_whole: bool = False

    def on_body(self, chunk: bytes) -> None:
        self.chunks.append(chunk)

    def on_message_complete(self) -> None:
        self.is_whole = True

    @property
    def body(self) -> bytes:
        body = b"".join(self.chunks)
        return gzip.decompress(body) if body.startswith(b"\x1f\x8b") else body

    def json(self) -> Any:
        return orjson.loads(self.body)


class BareClient:
    """As a browser does, it keeps its connections, and opens another while they are all in use."""

    def __init__(self, url: str) -> None:
        self._site = urlsplit(url)
        self._head = f"HTTP/1.1\r\nHost: {self._site.netloc}\r\nAccept-Encoding: gzip\r\n"
        self._idle: list[socket.socket] = []

    def get(self, path: str) -> Reply:
        return self._ask(f"GET {path} {self._head}\r\n".encode())

    def post(self, path: str, data: object, accept: str = "application/json") -> Reply:
        body = orjson.dumps(data)
        head = f"POST {path} {self._head}Accept: {accept}\r\nContent-Type: application/json\r\n"
        return self._ask(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    def _ask(self, request: bytes) -> Reply:
        """A connection that fails gives the status 0."""
        reply = Reply()
        parser = httptools.HttpResponseParser(reply)
        try:
            connection = self._idle.pop() if self._idle else self._connect()
            connection.sendall(request)
            while not reply.is_whole and (data := connection.recv(65_536)):
                parser.feed_data(data)
        except OSError:
            return reply
        if reply.is_whole:
            reply.status = parser.get_status_code()
            self._idle.append(connection)
        return reply

    def _connect(self) -> socket.socket:
        connection = socket.socket()
        connection.settimeout(PATIENCE_SECONDS)
        connection.connect((self._site.hostname, self._site.port))
        return connection
