"""The files that a browser with an empty cache fetches for a page."""

import re
from urllib.parse import urljoin

import httpx

CONNECTIONS_PER_BROWSER = 6
_NAMED_IN = {
    "text/html": r'<(?:link|script|img)\b[^>]*\b(?:href|src)="(/[^"]*)"',
    "text/javascript": r'(?m)^(?:import|export)\b[^;"]*?(?:\bfrom|(?<=import)) "(\.[^"]*)";',
    "text/css": r'(?:@import |url\()"?([\w./-]+\.\w+)',
}


def page_files(url: str) -> dict[str, list[str]]:
    """By path, from the page on: the files that a browser first learns of from each."""
    site = httpx.URL(url)
    found: dict[str, list[str]] = {}
    seen = [site.path]
    with httpx.Client(timeout=60, trust_env=False) as client:
        for path in seen:
            reply = client.get(site.join(path)).raise_for_status()
            pattern = _NAMED_IN.get(reply.headers["Content-Type"].split(";")[0])
            named = [urljoin(path, name) for name in re.findall(pattern or "(?!)", reply.text)]
            found[path] = [each for each in dict.fromkeys(named) if each not in seen]
            seen += found[path]
    return found
