"""The commands of a GUI, and the answer to each."""

from collections.abc import Callable, Iterable
from threading import Lock
from typing import Any

from engine.agents.uci.go import Go
from engine.agents.uci.thinking import Thinking
from engine.errors import InputError, quote
from engine.games.board_game import AnyGame

_NO_MOVE = "bestmove 0000"


class Session:
    def __init__(self, game: AnyGame, write: Callable[[str], None]) -> None:
        self._game, self._write, self._writing = game, write, Lock()
        self._state: Any = game.read_position(None, None)
        self._off: set[str] = set()
        self._thinking: Thinking | None = None
        self._commands: dict[str, Callable[[list[str]], object]] = {
            "uci": lambda _: self._introduce(),
            "isready": lambda _: self._say("readyok"),
            "setoption": self._set_option,
            "position": self._set_position,
            "go": self._go,
            "stop": lambda _: self._stop(),
            "ponderhit": lambda _: self._stop(),
            # Nothing is kept from one search to the next, so a new game needs nothing.
            **dict.fromkeys(("ucinewgame", "debug", "register", "quit"), lambda _: None),
        }

    def run(self, lines: Iterable[str]) -> None:
        for words in map(str.split, lines):
            # The protocol says to skip a word that is not known, and read on.
            start = next((at for at, word in enumerate(words) if word in self._commands), None)
            if start is None:
                if words:
                    self._complain(f"There is no command {quote(words[0])}.")
            elif words[start] == "quit":
                self._stop()
                return
            else:
                self._commands[words[start]](words[start + 1 :])
        if self._thinking:  # Commands that were piped in still get their answer.
            self._thinking.finish()

    def _say(self, line: str) -> None:
        with self._writing:
            self._write(line)

    def _complain(self, sentence: str) -> None:
        self._say(f"info string {sentence}")

    def _introduce(self) -> None:
        self._say("id name Plyground")
        self._say("id author the Plyground project")
        for name in self._game.techniques:
            self._say(f"option name {name} type check default true")
        self._say("uciok")

    def _set_option(self, words: list[str]) -> None:
        name, _, value = " ".join(words).lower().removeprefix("name ").partition(" value ")
        if name not in self._game.techniques:
            self._complain(f"There is no option {quote(name)}.")
        elif value not in ("true", "false"):
            self._complain(f"{name} must be true or false.")
        else:
            self._off = self._off - {name} if value == "true" else self._off | {name}

    def _set_position(self, words: list[str]) -> None:
        """A GUI may play on past a draw that could be claimed, so no move is refused for that."""
        game, split = self._game, words.index("moves") if "moves" in words else len(words)
        start, moves = words[:split], words[split + 1 :]
        self._state = None  # A move in the earlier position would be taken for one in this.
        try:
            if start != ["startpos"] and not (start[:1] == ["fen"] and start[1:]):
                raise InputError("position needs startpos, or fen and a FEN.")
            state = game.read_position(" ".join(start[1:]) or None, None)
            for written in moves:
                state = game.result(state, game.read_move(state, written))
            self._state = state
        except InputError as error:
            self._complain(error.detail)

    def _go(self, words: list[str]) -> None:
        self._stop()
        game, state, go = self._game, self._state, Go.read(words)
        if state is None or not game.moves(state):
            self._complain("There is no position with a move to play.")
            self._say(_NO_MOVE)
            return
        moves = []
        for written in go.moves:
            try:
                moves.append(game.read_move(state, written))
            except InputError as error:
                go.complaints.append(error.detail)
        for complaint in go.complaints:
            self._complain(complaint)
        self._thinking = Thinking(game, state, go, moves, self._off, self._say)

    def _stop(self) -> None:
        if self._thinking:
            self._thinking.stop()
