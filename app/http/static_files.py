"""The scripts, styles and pictures, served from memory.

Pages ask for them under the edition, a digest of them all. Modules import each other by relative
names and so stay within it: a browser keeps them for good, and never mixes two releases.
"""

import gzip
import hashlib
import mimetypes
from pathlib import Path

from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from app.http.headers import policy_headers, route_path

_PREFIX = "/static/"
_FOR_GOOD = "public, max-age=31536000, immutable"
# Windows' registry often calls a script plain text, which a browser then refuses to run.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def fix_media_types() -> None:
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)


class StaticFolder:
    def __init__(self, folder: Path) -> None:
        self._files = {
            path.relative_to(folder).as_posix(): path.read_bytes()
            for path in folder.rglob("*")
            if path.is_file()
        }
        self._replies: dict[tuple[str, bool, bool], Response] = {}
        digest = hashlib.sha256()
        for name, body in sorted(self._files.items()):
            digest.update(f"{name}\0{len(body)}\0".encode() + body)
        self._edition = digest.hexdigest()[:12]
        self.address = _PREFIX + self._edition
        self._tag = f'W/"{self._edition}"'.encode()

    def response(self, path: str, asked: dict[bytes, bytes]) -> Response | None:
        """Each is made once: a class asks for tens of thousands in a second."""
        takes_gzip = b"gzip" in asked.get(b"accept-encoding", b"")
        key = path, takes_gzip, asked.get(b"if-none-match") == self._tag
        if key not in self._replies and (made := self._make(*key)):
            made.raw_headers += policy_headers()
            self._replies[key] = made
        return self._replies.get(key)

    def _make(self, path: str, takes_gzip: bool, has_a_copy: bool) -> Response | None:
        """A name without the edition still works, but the browser must ask each time."""
        is_lasting = path.startswith(f"{self.address}/")
        body = self._files.get(path.removeprefix(f"{self.address}/" if is_lasting else _PREFIX))
        if body is None:
            return None
        headers = {
            "Cache-Control": _FOR_GOOD if is_lasting else "no-cache",
            "ETag": self._tag.decode(),
            "Vary": "Accept-Encoding",
        }
        if has_a_copy:
            return Response(status_code=304, headers=headers)
        if takes_gzip:
            body, headers["Content-Encoding"] = gzip.compress(body, mtime=0), "gzip"
        return Response(body, headers=headers, media_type=mimetypes.guess_type(path)[0])


class StaticFirst:
    """Ahead of the router and the other middleware, which would cost each file many times more."""

    def __init__(self, app: ASGIApp, folder: StaticFolder) -> None:
        self._app, self._folder = app, folder

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        response = None
        if scope.get("method") in ("GET", "HEAD"):
            response = self._folder.response(route_path(scope), dict(scope["headers"]))
        await (response or self._app)(scope, receive, send)
