"""Each feature that a question asks for, counted from its description on the board as shown.

A board is its rows of characters from the top, and the engine is not imported.
"""

from fractions import Fraction
from itertools import product
from math import inf

AROUND = [step for step in product((-1, 0, 1), repeat=2) if any(step)]
CORNERS = [*product((0, 7), repeat=2)]


def cells_of(board):
    return {(r, c): piece for r, row in enumerate(board) for c, piece in enumerate(row)}


def lines_of(board, length):
    """Every straight run of so many cells, as a text, and its cells."""
    cells = cells_of(board)
    for (row, column), (down, across) in product(cells, [(0, 1), (1, 0), (1, 1), (1, -1)]):
        run = [(row + down * step, column + across * step) for step in range(length)]
        if all(cell in cells for cell in run):
            yield "".join(cells[cell] for cell in run), run


def lead(counts, first, second):
    ours, theirs = counts(first, second), counts(second, first)
    return {name: ours[name] - theirs[name] for name in ours}


def in_a_row(board, length=3):
    def open_lines(other):
        return [line for line, _ in lines_of(board, length) if other not in line]

    def short(mark, other):
        lacks = [line.count(".") for line in open_lines(other) if mark in line]
        return {
            f"{name} short": lacks.count(n) for n, name in enumerate(["One", "Two", "Three"], 1)
        }

    marks = {f"{a} marks": "".join(open_lines(b)).count(a) for a, b in ("XO", "OX")}
    return marks | lead(short, "X", "O")


def connect_four(board):
    def counts(stone, other):
        ours = [(line, cells) for line, cells in lines_of(board, 4) if other not in line]
        gaps = {cells[line.index(".")] for line, cells in ours if line.count(stone) == 3}
        return {
            "Centre stones": sum(row[3] == stone for row in board),
            "Open twos": sum(line.count(stone) == 2 for line, _ in ours),
            "Open threes": sum(line.count(stone) == 3 for line, _ in ours),
            "Parity threats": sum((6 - row) % 2 == (stone == "R") for row, _ in gaps),
        }

    return lead(counts, "R", "Y")


def othello(board, evaluator):
    cells = cells_of(board)

    def ray(cell, step):
        places = ((cell[0] + n * step[0], cell[1] + n * step[1]) for n in range(1, 8))
        return [place for place in places if place in cells]

    def flanks(cell, step, disc, other):
        text = "".join(cells[place] for place in ray(cell, step))
        return text.startswith(other) and text.lstrip(other).startswith(disc)

    def counts(disc, other):
        ours = [cell for cell in cells if cells[cell] == disc]
        zones = [tuple(sorted(min(n, 7 - n) for n in cell)) for cell in ours]
        by_open = [
            zone
            for zone, (row, column) in zip(zones, ours, strict=True)
            if evaluator == "squares" or cells[7 * (row > 3), 7 * (column > 3)] == "."
        ]
        joined = set()
        for corner, step in product({*CORNERS} & {*ours}, [(0, 1), (1, 0), (0, -1), (-1, 0)]):
            for place in ray(corner, step):
                if cells[place] != disc:
                    break
                joined.add(place)
        empty = [cell for cell in cells if cells[cell] == "."]
        return {
            "Corners": zones.count((0, 0)),
            "Sides": zones.count((0, 2)) + zones.count((0, 3)),
            "X squares": by_open.count((1, 1)),
            "C squares": by_open.count((0, 1)),
            "Inner": sum(zone[0] > 0 and zone != (1, 1) for zone in zones),
            "Stable edges": len(joined - {*CORNERS}),
            "Mobility": sum(any(flanks(at, s, disc, other) for s in AROUND) for at in empty),
            "Frontier": sum(any((r + y, c + x) in empty for y, x in AROUND) for r, c in ours),
            "Late discs": len(ours) * (len(empty) <= 10),
            "Discs": len(ours),
        }

    return lead(counts, "B", "W")


def hex_paths(board):
    def counts(stone, _):
        cells = cells_of(board if stone == "B" else [*zip(*board, strict=True)])
        cost = {at: int(piece == ".") for at, piece in cells.items() if piece in (stone, ".")}

        def from_row(edge):
            far = {at: cost[at] if at[0] == edge else inf for at in cost}
            for _, (r, c), (y, x) in product(cost, cost, AROUND):
                if y != x:
                    far[r, c] = min(far[r, c], far.get((r + y, c + x), inf) + cost[r, c])
            return far

        down, up = from_row(0), from_row(len(board) - 1)
        through = {at: down[at] + up[at] - cost[at] for at in cost}
        needed = min(through.values())
        return {"Path": -needed, "Routes": sum(cost[at] for at in cost if through[at] == needed)}

    return lead(counts, "B", "W")


def chess(board):
    def counts(side, _):
        rows = ["".join(row) for row in board[::-1]]
        ranks = rows if side == "white" else [row.swapcase() for row in rows[::-1]]
        names = zip(["Pawn", "Knight", "Bishop", "Rook", "Queen"], "PNBRQ", strict=True)
        return {name: "".join(ranks).count(letter) for name, letter in names} | {
            "Development": sum(piece in "NB" for piece in "".join(ranks[1:])),
            "Pawn advance": sum(n * ranks[at].count("P") for at, n in [(4, 1), (5, 3), (6, 6)]),
        }

    return lead(counts, "white", "black")


def draughts(board):
    def counts(man, other):
        cells = cells_of(board if man == "b" else board[::-1])
        men = [row for (row, _), piece in cells.items() if piece == man]
        ours, theirs = ([at for at in cells if cells[at].lower() == m] for m in (man, other))
        left = len(ours) + len(theirs)
        return {
            "Men": len(men),
            "Kings": len(ours) - len(men),
            "Back row": men.count(0) * (left > 8),
            "Centre": sum(2 <= row <= 5 and 2 <= column <= 5 for row, column in ours),
            "Advanced": sum(row > 3 for row in men),
            "Exchanges": (24 - left) * (len(ours) > len(theirs)),
        }

    return lead(counts, "b", "w")


def kalah(numbers, mover):
    def counts(side, _):
        *pits, store = numbers[:7] if side == "south" else numbers[7:14]
        landing = sum(seeds % 13 == 6 - pit for pit, seeds in enumerate(pits))
        return {
            "Store": store,
            "Own row": sum(pits),
            "To move": int(side == mover),
            "Extra turns": landing * (side == mover),
            "Majority": int(2 * store > sum(numbers[:14])),
        }

    return lead(counts, "south", "north")


def pig(numbers, is_blues_turn, is_rolling):
    blue, orange, stake = numbers
    if is_rolling:
        stake = Fraction(round(Fraction(500 * stake + 2000, 6)), 100)
    return {"Banked": blue - orange, "At stake": stake if is_blues_turn else -stake}
