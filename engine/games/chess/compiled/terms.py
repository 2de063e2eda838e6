"""The terms of the evaluation. Each has two weights: for the middle game and for the ending."""

import json
from pathlib import Path

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
FULL_PHASE = 24
"""With every piece on the board. A knight or bishop counts 1, a rook 2 and a queen 4."""
ENDING_SHIFT = 32
"""One number holds both weights, so that one addition serves for two."""

TERMS: dict[str, range] = {}


def _term(name: str, size: int = 1) -> int:
    start = sum(map(len, TERMS.values()))
    TERMS[name] = range(start, start + size)
    return start


# Ranks count from a side's own end, and files from the nearer edge. Kinds count from the pawn.
MATERIAL = _term("material", 5)
RANK = _term("rank", 6 * 8)
FILE = _term("file", 6 * 4)
TO_MOVE = _term("to_move")

MOBILITY = _term("mobility", 4)
BISHOP_PAIR = _term("bishop_pair")
PAWNS_ON_BISHOPS_COLOUR = _term("pawns_on_bishops_colour")
OUTPOST = _term("outpost")
ROOK_ON_OPEN_FILE = _term("rook_on_open_file")
ROOK_ON_HALF_OPEN_FILE = _term("rook_on_half_open_file")

ISOLATED_PAWN = _term("isolated_pawn")
DOUBLED_PAWN = _term("doubled_pawn")
DEFENDED_PAWN = _term("defended_pawn")
PAWNS_ABREAST = _term("pawns_abreast")
PASSED_PAWN = _term("passed_pawn", 8)
PASSER_FREE_TO_ADVANCE = _term("passer_free_to_advance")
PASSER_FROM_OWN_KING = _term("passer_from_own_king")
PASSER_FROM_ENEMY_KING = _term("passer_from_enemy_king")

SHELTER = _term("shelter", 2)
BARE_FILE_BY_KING = _term("bare_file_by_king")
KING_ATTACK = _term("king_attack", 4)
SAFE_CHECK = _term("safe_check", 4)
KING_HUNT = _term("king_hunt")

THREAT_BY_PAWN = _term("threat_by_pawn")
THREAT_BY_LESSER_PIECE = _term("threat_by_lesser_piece")
THREAT_TO_UNDEFENDED = _term("threat_to_undefended")

TERM_COUNT = sum(map(len, TERMS.values()))

Weights = list[tuple[int, int]]


def tuned_weights() -> Weights:
    terms = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))["terms"]
    return [
        pair
        for name in TERMS
        for pair in zip(terms[name]["middle"], terms[name]["ending"], strict=True)
    ]


def packed(weights: Weights) -> list[int]:
    return [middle + (ending << ENDING_SHIFT) for middle, ending in weights]
