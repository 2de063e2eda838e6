"""A job's encoded reply on its way from a worker."""

import gzip
from dataclasses import dataclass

from app.json_output import json_bytes

# A smaller reply fits one packet as it is.
_SMALLEST_TO_COMPRESS = 1_000
# Level 1 does nearly as well on a trace as level 9, in a seventeenth of the time.
COMPRESSION = 1


class Repeatable(bytes):
    """JSON that the same request would always get, and so may be cached."""


def repeatable(reply: object, holds: bool = True) -> bytes:
    """Encode a reply, marked as one to cache if `holds`."""
    return Repeatable(json_bytes(reply)) if holds else json_bytes(reply)


@dataclass(frozen=True)
class Packed:
    body: bytes
    gzipped: bool
    repeatable: bool


def pack(reply: bytes) -> Packed:
    large = len(reply) >= _SMALLEST_TO_COMPRESS
    body = gzip.compress(reply, COMPRESSION) if large else bytes(reply)
    return Packed(body, large, isinstance(reply, Repeatable))
