"""A tournament's folder: its plan, and a line for each game as it ends, from which it resumes."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from engine import lock
from engine.agents.outside.limits import EntryLimits
from engine.agents.referee import Forfeit, PlayedGame
from engine.errors import InputError, quote
from engine.games.catalogue import find_game
from engine.learning.runs.folder import RunFolder
from engine.teaching.tournament.entrants import read_entries
from engine.teaching.tournament.plan import Fixture, Plan

FORMAT, VERSION = "plyground-tournament", 1
PLAN_FILE, GAMES_FILE, PAGE_FILE = "tournament.json", "games.jsonl", "index.html"
CSV_FILE, WORKBOOK_FILE = "standings.csv", "standings.xlsx"
_LOCK_FILE = ".lock"
_ANOTHER = "give another --out"


@dataclass(frozen=True)
class SavedTournament:
    """What `resume` needs, which is given the folder alone."""

    started_in: Path
    play_url: str
    fields: Mapping[str, Any]

    def plan(self) -> Plan:
        """Call it from `started_in`, where the entries' paths begin."""
        saved = self.fields
        with _reading(PLAN_FILE):
            game, limits = (
                find_game(saved["game"], saved["settings"]),
                EntryLimits(**saved["limits"]),
            )
            texts = [entry["text"] for entry in saved["entries"]]
            rules = {key: saved[key] for key in ("games", "swiss_rounds", "opening", "seed")}
            return Plan(
                game.name, saved["settings"], read_entries(game, texts, limits), limits, **rules
            )


def holds_tournament(path: Path) -> bool:
    return os.path.isfile(path / PLAN_FILE)  # noqa: PTH113 (it never raises)


def read_saved(path: Path) -> SavedTournament:
    with _reading(PLAN_FILE):
        fields = json.loads((path / PLAN_FILE).read_bytes())
        if fields["format"] != FORMAT:
            raise ValueError
        if fields["version"] > VERSION:
            raise InputError("This tournament is from a later version of Plyground; update it.")
        return SavedTournament(path.resolve() / fields["started_in"], fields["play_url"], fields)


class TournamentFolder:
    def __init__(self, path: Path, plan: Plan) -> None:
        self.path, self._plan = path, plan

    @contextmanager
    def opened(self, play_url: str) -> Iterator[dict[Fixture, PlayedGame]]:
        """Gives the games played so far. Refuses a folder that holds any other tournament."""
        if self.path.exists() and not self.path.is_dir():
            raise InputError(f"{quote(self.path)} is a file; {_ANOTHER}.")
        self.path.mkdir(parents=True, exist_ok=True)
        try:
            with lock.holding(self.path / _LOCK_FILE):
                fields = _plan_fields(self._plan)
                self._check(fields)
                fields |= {"started_in": self._way_back(), "play_url": play_url}
                self.write(PLAN_FILE, json.dumps(fields, indent=1).encode())
                yield self._read_games()
        except lock.LockedError:
            raise InputError(f"A tournament is being played in {quote(self.path)} now.") from None

    def add(self, fixture: Fixture, played: PlayedGame) -> None:
        with (self.path / GAMES_FILE).open("ab") as file:
            file.write(self._line(fixture, played))

    def write_games(self, games: Mapping[Fixture, PlayedGame]) -> None:
        self.write(GAMES_FILE, b"".join(self._line(*game) for game in games.items()))

    def write(self, name: str, content: bytes) -> None:
        RunFolder(self.path).write(name, content)

    def _way_back(self) -> str:
        """Relative, so that the folder can move with its entries and publishes no home folder."""
        with suppress(ValueError):  # Another drive, on Windows.
            return os.path.relpath(Path.cwd(), self.path.resolve())
        return str(Path.cwd())

    def _check(self, fields: Mapping[str, Any]) -> None:
        if not holds_tournament(self.path):
            for name in (GAMES_FILE, PAGE_FILE, CSV_FILE, WORKBOOK_FILE):
                if (self.path / name).exists():
                    raise InputError(f"{quote(self.path)} already holds {name}; {_ANOTHER}.")
            return
        with _reading(PLAN_FILE):
            difference = _difference(read_saved(self.path).fields, fields)
        if difference:
            raise InputError(
                f"{quote(self.path)} holds another tournament: {difference}. "
                f"Undo that to carry on with it, or {_ANOTHER}."
            )

    def _line(self, fixture: Fixture, played: PlayedGame) -> bytes:
        first, second = (self._plan.entries[side].name for side in (fixture.first, fixture.second))
        fields = fixture._asdict() | {"first": first, "second": second} | asdict(played)
        return json.dumps(fields, separators=(",", ":")).encode() + b"\n"

    def _read_games(self) -> dict[Fixture, PlayedGame]:
        file = self.path / GAMES_FILE
        file.touch()
        # What follows the last line end was cut short by a kill, and is played again.
        *lines, torn = file.read_bytes().split(b"\n")
        places = {entry.name: place for place, entry in enumerate(self._plan.entries)}
        games = {}
        for number, line in enumerate(lines, 1):
            with _reading(f"Line {number} of {GAMES_FILE}", "delete that line to play it again"):
                if line.strip():
                    saved = json.loads(line)
                    sides = places[saved["first"]], places[saved["second"]]
                    forfeit = saved["forfeit"] and Forfeit(**saved["forfeit"])
                    if saved["outcome"] not in (-1, 0, 1):
                        raise ValueError
                    played = PlayedGame([*saved["moves"]], saved["outcome"], forfeit)
                    games[Fixture(saved["round"], *sides, saved["number"])] = played
        os.truncate(file, file.stat().st_size - len(torn))
        return games


def _plan_fields(plan: Plan) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "game": plan.game_name,
        "settings": plan.settings,
        "games": plan.games,
        "swiss_rounds": plan.swiss_rounds,
        "opening": plan.opening,
        "seed": plan.seed,
        "limits": asdict(plan.limits),
        "entries": [
            {"name": entry.name, "text": entry.text, "fingerprint": entry.fingerprint}
            for entry in plan.entries
        ],
    }


def _difference(saved: Mapping[str, Any], given: Mapping[str, Any]) -> str | None:
    before, now = ({**fields, **fields["limits"]} for fields in (saved, given))
    for key in now:
        if key not in ("version", "limits", "entries") and before[key] != now[key]:
            return f"its {key} was {quote(before[key])}, and is now {quote(now[key])}"
    before, now = ({e["name"]: e["fingerprint"] for e in f["entries"]} for f in (saved, given))
    for name in before | now:
        if before.get(name) != now.get(name):
            change = "has changed" if name in now else "is missing"
            return f"the entry {quote(name)} {change if name in before else 'is new'}"
    return None if [*before] == [*now] else "its entries were in another order"


@contextmanager
def _reading(what: str, remedy: str = _ANOTHER) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{what} is damaged; {remedy}.") from None
