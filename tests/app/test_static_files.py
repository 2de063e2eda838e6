import re
import socket
from http.client import HTTPResponse

import pytest

from app.http.static_files import StaticFolder
from app.pages.assets import asset_folder

SOURCE = (asset_folder("static") / "lib/base.css").read_bytes()


@pytest.fixture
def address(client):
    return re.search(r'href="(/static/\w+)/lib/base.css"', client.get("/").text)[1]


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
def test_a_pages_files_are_cached_for_good(client, address, encoding):
    reply = client.get(f"{address}/lib/base.css", headers={"Accept-Encoding": encoding})
    assert reply.content == SOURCE
    assert reply.headers.get("Content-Encoding", "identity") == encoding
    assert "immutable" in reply.headers["Cache-Control"]
    assert reply.headers["X-Content-Type-Options"] == "nosniff"


def test_the_short_cut_gives_the_reply_of_the_usual_way(client, address):
    def headers(**asked):
        given = client.get(f"{address}/lib/base.css", headers=asked).headers
        return {name: given[name] for name in given if name not in ("date", "connection")}

    assert headers() == headers(Connection="close")


def test_files_keep_their_place_among_requests_sent_together(client, address):
    file = f"GET {address}/icon.svg HTTP/1.1\r\nHost: x\r\nAccept-Encoding: gzip\r\n"
    page = "GET /nothing HTTP/1.1\r\nHost: x\r\n"
    requests = [file, f"{file}Content-Length: 2\r\n", page, file, f"{page}Connection: close\r\n"]
    with socket.create_connection((client.base_url.host, client.base_url.port), 60) as connection:
        # The blank line is the second request's body.
        connection.sendall("\r\n".join([*requests[:2], "", *requests[2:], ""]).encode())
        replies = connection.makefile("rb").read()
    assert re.findall(rb"HTTP/1.1 (\d+)", replies) == [b"200", b"200", b"404", b"200", b"404"]


def test_a_known_request_is_answered_again_but_not_as_anothers_body(client, address):
    known = f"GET {address}/icon.svg HTTP/1.1\r\nHost: x\r\nAccept-Encoding: gzip\r\n\r\n".encode()
    carrier = "POST /api/v1/trees/solve HTTP/1.1\r\nHost: x\r\nExpect: 100-continue\r\n"
    with socket.create_connection((client.base_url.host, client.base_url.port), 60) as connection:

        def reply_to(data):
            connection.sendall(data)
            reply = HTTPResponse(connection)
            reply.begin()
            return reply.status, reply.read()

        first = reply_to(known)
        assert first[0] == 200
        assert reply_to(known) == first
        connection.sendall(f"{carrier}Content-Length: {len(known)}\r\n\r\n".encode())
        assert connection.recv(100).startswith(b"HTTP/1.1 100")
        assert reply_to(known)[0] == 400
        assert reply_to(known) == first


@pytest.mark.parametrize("page", ["/", "/trees", "/paper"])
def test_a_page_that_is_kept_is_the_one_that_would_be_rendered(client, page):
    fresh = client.get(page, headers={"Accept-Encoding": "identity"})
    assert "Content-Encoding" not in fresh.headers
    for kept in (client.get(page), client.get(page)):
        assert kept.text == fresh.text
        for name in ("Content-Type", "Content-Security-Policy"):
            assert kept.headers[name] == fresh.headers[name]


def test_a_plain_name_is_asked_for_again_each_time(client):
    reply = client.get("/static/lib/base.css")
    assert (reply.content, reply.headers["Cache-Control"]) == (SOURCE, "no-cache")
    again = client.get("/static/lib/base.css", headers={"If-None-Match": reply.headers["ETag"]})
    assert again.status_code == 304


def test_another_edition_gets_nothing_of_this_one(client, address):
    for path in ("/static/000000000000/lib/base.css", f"{address}/nothing.js", f"{address}/lib"):
        reply = client.get(path)
        assert reply.status_code == 404
        assert "immutable" not in reply.headers.get("Cache-Control", "")


def test_any_change_makes_a_new_edition(tmp_path):
    addresses = []
    for name, text in [("a.js", "1"), ("a.js", "1"), ("a.js", "2"), ("b.js", "")]:
        (tmp_path / name).write_text(text)
        addresses.append(StaticFolder(tmp_path).address)
    assert addresses[0] == addresses[1]
    assert len(set(addresses)) == 3


def test_no_template_names_a_file_outside_the_edition():
    templates = asset_folder("templates").rglob("*.html")
    assert [each.name for each in templates if "/static/" in each.read_text("utf-8")] == []
