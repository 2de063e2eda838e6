"""What a paper and an answer file share: JSON that names its format and its version."""

import json
from decimal import InvalidOperation
from typing import Any

from engine.errors import InputError
from engine.exact_json import exact_json

PAPER_FORMAT, ANSWERS_FORMAT = "plyground-paper", "plyground-answers"
VERSION = 1
_CALLED = {PAPER_FORMAT: "a paper", ANSWERS_FORMAT: "an answer file"}


def read_versioned(written: object, wanted: str) -> dict[str, Any]:
    """`written` is the file's text, or its JSON already read."""
    data = _parsed(written, _CALLED[wanted]) if isinstance(written, str) else written
    found = data.get("format") if isinstance(data, dict) else None
    if isinstance(found, str) and found != wanted and found in _CALLED:
        raise InputError(f"This is {_CALLED[found]}, not {_CALLED[wanted]}.")
    if not isinstance(data, dict) or found != wanted:
        raise InputError(f'This is not {_CALLED[wanted]}: it has no "format": "{wanted}".')
    version = data.get("version")
    if type(version) is not int or version < 1:
        raise InputError(f'This file needs a whole number as its version: "version": {VERSION}.')
    if version > VERSION:
        raise InputError("A later version of Plyground made this file; update this copy.")
    return data


def _parsed(text: str, called: str) -> object:
    if not text.strip():
        raise InputError("This file is empty.")
    try:
        return exact_json(text.removeprefix("\ufeff"))
    except InputError:
        raise
    except json.JSONDecodeError as error:
        if not error.doc.lstrip().startswith("{") and '"plyground-' not in error.doc:
            raise InputError(f"This is not {called}.") from None
        raise InputError(
            f"This is not {called}, or it is damaged: its JSON breaks at line {error.lineno}, "
            f"column {error.colno}.",
            line=error.lineno,
            column=error.colno,
        ) from None
    except (RecursionError, InvalidOperation, ValueError):
        raise InputError("This file nests too deeply, or has a number that is too long.") from None
