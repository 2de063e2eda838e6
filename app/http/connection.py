"""uvicorn's connection, with a short cut for the files that every page asks for.

Through ASGI each file costs a task and two writes, which is most of what a first visit costs.
"""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from app.http.static_files import StaticFolder


def connection_type(folder: StaticFolder) -> type[HttpToolsProtocol]:
    prefix = f"{folder.address}/".encode()
    # By address, each reply from its own headers on.
    known: dict[bytes, bytes] = {}

    def gzipped_reply(address: bytes) -> bytes | None:
        if address not in known:
            response = folder.response(address.decode("latin-1"), {b"accept-encoding": b"gzip"})
            if not response:
                return None
            known[address] = b"%b\r\n%b" % (_lines(response.raw_headers), bytes(response.body))
        return known[address]

    class Connection(HttpToolsProtocol):
        _is_answered = False

        def on_headers_complete(self) -> None:
            reply = self.url.startswith(prefix) and self._is_plain() and gzipped_reply(self.url)
            self._is_answered = bool(reply)
            if reply:
                date = _lines(self.server_state.default_headers)
                self.transport.write(b"HTTP/1.1 200 OK\r\n%b%b" % (date, reply))
            else:
                super().on_headers_complete()

        def on_body(self, body: bytes) -> None:
            if not self._is_answered:
                super().on_body(body)

        def on_message_complete(self) -> None:
            if self._is_answered:
                self.on_response_complete()
            else:
                super().on_message_complete()

        def _is_plain(self) -> bool:
            """As a browser first asks. All else takes the usual way, to `StaticFirst`."""
            asked, parser = dict(self.headers), self.parser
            return (
                (self.cycle is None or self.cycle.response_complete)
                and not self.flow.write_paused
                and (parser.get_method(), parser.get_http_version()) == (b"GET", "1.1")
                and parser.should_keep_alive()
                and not parser.should_upgrade()
                and b"gzip" in asked.get(b"accept-encoding", b"")
                and b"if-none-match" not in asked
            )

    return Connection


def _lines(headers: list[tuple[bytes, bytes]]) -> bytes:
    return b"".join([b"%b: %b\r\n" % header for header in headers])
