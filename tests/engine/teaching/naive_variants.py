"""Every search that a question can name, from the manual's words, on trees of dicts.

It shares no code with the engine. The trees are those of `textbook_searches.random_tree`.
"""

from fractions import Fraction
from math import inf

from tests.engine.trees.textbook_searches import walk

TINY = Fraction(1, 10**30)


class Naive:
    """`read` has the leaves' ids in order, and `reached` the nodes of the last pass."""

    def __init__(self, root, options):
        self.options, self.algorithm = options, options.get("algorithm", "alphabeta")
        self.read, self.reached, self.returned = [], set(), {}
        self.depth = options.get("depth") or inf
        self.lists = {}
        self.sort_at_first(root, self.depth)
        earlier = range(1, min(self.depth, plies(root))) if options.get("deepening") else ()
        for depth in (*earlier, self.depth):
            self.reached, self.returned = set(), {}
            if self.algorithm == "sss":
                self.sss(root, depth)
            else:
                self.search(root, *options.get("window", (-inf, inf)), depth)
            for node in walk(root):
                if node["id"] in self.lists and not self.averages(node):
                    self.lists[node["id"]].sort(key=lambda child, n=node: self.loss(n, child))

    def loss(self, node, child):
        if child["id"] not in self.returned:
            return inf
        return self.returned[child["id"]] * (-1 if node["turn"] == "max" else 1)

    def averages(self, node):
        return node["turn"] == "chance" or (node["turn"], self.algorithm) == ("min", "expectimax")

    def odds(self, node, child):
        if node["turn"] != "chance":
            return Fraction(1, len(node["children"]))
        return node["odds"][[each["id"] for each in node["children"]].index(child["id"])]

    def truth(self, node, left):
        if not node["children"] or left == 0:
            return node["number"]
        values = [self.truth(child, below(node, left)) for child in node["children"]]
        if self.averages(node):
            return sum(
                self.odds(node, c) * v for c, v in zip(node["children"], values, strict=True)
            )
        return max(values) if node["turn"] == "max" else min(values)

    def sort_at_first(self, node, left):
        if not node["children"] or left == 0:
            return
        order, children = self.options.get("order", "given"), list(node["children"])
        if order == "reversed":
            children.reverse()
        elif order != "given" and node["turn"] != "chance":
            sign = -1 if (node["turn"] == "max") == (order == "best") else 1
            children.sort(key=lambda child: sign * self.truth(child, below(node, left)))
        self.lists[node["id"]] = children
        for child in children:
            self.sort_at_first(child, below(node, left))

    def beyond(self, value, limit):
        cuts = self.algorithm not in ("minimax", "expectimax") or "bounds" in self.options
        on_equal = self.options.get("prune_on_equal", True)
        return cuts and (value > limit or (value == limit and on_equal))

    def search(self, node, alpha, beta, left):
        self.reached.add(node["id"])
        if not node["children"] or left == 0:
            self.read.append(node["id"])
            value = shown = node["number"]
        else:
            work = self.average if self.averages(node) else self.choose
            value = shown = work(node, alpha, beta, below(node, left))
            if self.algorithm in ("alphabeta", "negamax") and not self.options.get("fail_soft", 1):
                shown = min(max(value, alpha), beta)
        self.returned[node["id"]] = shown
        return value

    def choose(self, node, alpha, beta, left):
        is_max = node["turn"] == "max"
        best = -inf if is_max else inf
        for index, child in enumerate(self.lists[node["id"]]):
            if index and self.algorithm == "pvs":
                null = (alpha, alpha + TINY) if is_max else (beta - TINY, beta)
                value = self.search(child, *null, left)
                if alpha < value < beta and child["children"] and left:
                    value = self.search(child, alpha, beta, left)
            else:
                value = self.search(child, alpha, beta, left)
            best = max(best, value) if is_max else min(best, value)
            alpha, beta = (max(alpha, best), beta) if is_max else (alpha, min(beta, best))
            if self.beyond(alpha, beta):
                break
        return best

    def average(self, node, alpha, beta, left):
        total, rest = 0, 1
        for child in self.lists[node["id"]]:
            p, window = self.odds(node, child), (-inf, inf)
            if "bounds" in self.options:
                low, high = window = self.options["bounds"]
                if self.beyond(alpha, total + rest * high):
                    return total + rest * high
                if self.beyond(total + rest * low, beta):
                    return total + rest * low
                rest -= p
                if p:
                    needed = (alpha - total - rest * high) / p, (beta - total - rest * low) / p
                    window = max(low, needed[0]), min(high, needed[1])
            total += p * self.search(child, *window, left)
        return total

    def sss(self, root, depth):
        """An entry is a path from the root, whether it is solved, and its merit."""

        def at(path):
            return self.lists[at(path[:-1])["id"]][path[-1]] if path else root

        entries = [((), False, inf)]
        while entries:
            entries.sort(key=lambda entry: (-entry[2], entry[0]))
            path, is_solved, merit = entries.pop(0)
            node, above = at(path), path[:-1]
            self.reached.add(node["id"])
            if not is_solved and (not node["children"] or len(path) == depth):
                self.read.append(node["id"])
                entries.append((path, True, min(merit, node["number"])))
            elif not is_solved:
                width = len(node["children"]) if node["turn"] == "max" else 1
                entries += [((*path, index), False, merit) for index in range(width)]
            elif not path:
                return
            elif at(above)["turn"] == "min" and path[-1] + 1 < len(at(above)["children"]):
                entries.append(((*above, path[-1] + 1), False, merit))
            else:
                entries = [each for each in entries if each[0][: len(above)] != above]
                entries.append((above, True, merit))


def below(node, left):
    """A chance layer is no ply."""
    return left - (node["turn"] != "chance")


def plies(node):
    deepest = max(map(plies, node["children"]), default=None)
    return 0 if deepest is None else deepest + (node["turn"] != "chance")
