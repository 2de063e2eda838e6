"""Ways into the chess kernel's rules, which the product reaches only through its search."""

import numba

from engine.games.chess.compiled.layout import MAX_PLY
from engine.games.chess.compiled.moves_kernel import list_moves
from engine.games.chess.compiled.rules_kernel import play
from engine.games.chess.compiled.support_kernel import first_board, neighbour


@numba.njit
def walk(board_words, depth, keys):
    """Perft. `keys` gets each legal move of the root, with the key of the position after it."""
    root, ply, leaves, found = first_board(board_words), 0, 0, 0
    tried = [0] * MAX_PLY
    list_moves(root, True)
    while ply >= 0:
        board = neighbour(root, ply)
        if tried[ply] == board.move_count:
            ply -= 1
            continue
        move = board.moves[tried[ply]]
        tried[ply] += 1
        if not play(board, move):
            continue
        after = neighbour(board, 1)
        if ply == 0:
            keys[found, 0], keys[found, 1] = move, after.key ^ root.key
            keys[found, 2], keys[found, 3] = after.clock, after.in_check
            found += 1
        if ply + 1 == depth:
            leaves += 1
        else:
            ply += 1
            tried[ply] = 0
            list_moves(after, True)
    return leaves
