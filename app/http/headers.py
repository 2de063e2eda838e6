"""The headers that tell a browser what a page may do."""

from functools import cache

from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Images may be data: URLs because a PNG is drawn from one, as are Swagger UI's icons.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'self'"
)
_FRAMED = ("/embed", "/paper/embed")


@cache
def policy_headers(may_be_framed: bool = False) -> list[tuple[bytes, bytes]]:
    # Saying nothing, unlike `*`, also lets a page opened from a file frame the embed view.
    policy = _POLICY if may_be_framed else f"{_POLICY}; frame-ancestors 'none'"
    return [
        (b"content-security-policy", policy.encode()),
        (b"x-content-type-options", b"nosniff"),
        (b"referrer-policy", b"no-referrer"),
    ]


def route_path(scope: Scope) -> str:
    path: str = scope["path"]
    return path.removeprefix(scope.get("root_path", ""))


class BrowserPolicy:
    """A strict policy on every reply, framing for the embed views alone, and CORS on the API."""

    def __init__(self, app: ASGIApp, cors_origins: list[str]) -> None:
        self._app = app
        self._api = CORSMiddleware(
            app,
            allow_origins=cors_origins,
            allow_methods=["GET", "POST"],
            allow_headers=["Content-Type"],
            expose_headers=["Retry-After"],
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        path = route_path(scope)
        policy = policy_headers(path in _FRAMED)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *policy]
            await send(message)

        app = self._api if path.startswith("/api/") or path == "/openapi.json" else self._app
        await app(scope, receive, send_with_headers)
