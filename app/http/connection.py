"""uvicorn's connection, with a short cut for the files that every page asks for.

Through ASGI each file costs a task and two writes, which is most of what a first visit costs.
Browsers of one make send the same bytes for a file, so those are parsed only once.
"""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from app.http.static_files import StaticFolder

_MOST_REQUESTS_KEPT, _LONGEST_REQUEST_KEPT = 4_096, 1_024


def connection_type(folder: StaticFolder) -> type[HttpToolsProtocol]:
    prefix = f"{folder.address}/".encode()
    # By address, each reply from its own headers on.
    known: dict[bytes, bytes] = {}
    by_request: dict[bytes, bytes] = {}

    def gzipped_reply(address: bytes) -> bytes | None:
        if address not in known:
            response = folder.response(address.decode("latin-1"), {b"accept-encoding": b"gzip"})
            if not response:
                return None
            known[address] = b"%b\r\n%b" % (_lines(response.raw_headers), bytes(response.body))
        return known[address]

    class Connection(HttpToolsProtocol):
        _reply: bytes | None = None
        """To the latest request, if that took the short cut."""
        _begun = _ended = 0

        def data_received(self, data: bytes) -> None:
            earlier = self._ended
            starts_a_request = self._begun == earlier and len(data) <= _LONGEST_REQUEST_KEPT
            if starts_a_request and (reply := by_request.get(data)) and self._is_free():
                self._send(reply)
                self.on_response_complete()
                return
            super().data_received(data)
            if starts_a_request and self._reply and self._begun == self._ended == earlier + 1:
                if len(by_request) >= _MOST_REQUESTS_KEPT:
                    by_request.clear()
                by_request[data] = self._reply

        def on_message_begin(self) -> None:
            self._begun += 1
            super().on_message_begin()

        def on_headers_complete(self) -> None:
            is_short = self.url.startswith(prefix) and self._is_free() and self._is_plain()
            self._reply = gzipped_reply(self.url) if is_short else None
            if self._reply:
                self._send(self._reply)
            else:
                super().on_headers_complete()

        def on_body(self, body: bytes) -> None:
            if not self._reply:
                super().on_body(body)

        def on_message_complete(self) -> None:
            self._ended += 1
            if self._reply:
                self.on_response_complete()
            else:
                super().on_message_complete()

        def _send(self, reply: bytes) -> None:
            date = _lines(self.server_state.default_headers)
            self.transport.write(b"HTTP/1.1 200 OK\r\n%b%b" % (date, reply))

        def _is_free(self) -> bool:
            has_replied = self.cycle is None or self.cycle.response_complete
            return has_replied and not self.flow.write_paused

        def _is_plain(self) -> bool:
            """As a browser first asks. All else takes the usual way, to `StaticFirst`."""
            asked, parser = dict(self.headers), self.parser
            return (
                (parser.get_method(), parser.get_http_version()) == (b"GET", "1.1")
                and parser.should_keep_alive()
                and not parser.should_upgrade()
                and b"gzip" in asked.get(b"accept-encoding", b"")
                and b"if-none-match" not in asked
            )

    return Connection


def _lines(headers: list[tuple[bytes, bytes]]) -> bytes:
    return b"".join([b"%b: %b\r\n" % header for header in headers])
