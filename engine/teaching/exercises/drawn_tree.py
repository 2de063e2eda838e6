"""A tree that a seed has drawn, which needs none of a reader's guessing and checking."""

from fractions import Fraction
from typing import Any

from engine.search.game import Turn
from engine.trees.tree import Node, Tree


def drawn_tree(drawn: Any) -> Tree:
    """What `read_tree` gives, far sooner, for lists, whole numbers and JSON's chance nodes."""
    nodes: list[Node] = []

    def add(part: Any, parent: int | None) -> None:
        index, node = len(nodes), Node(parent=parent)
        if parent is not None:
            nodes[parent].children.append(index)
        nodes.append(node)
        if type(part) is dict:
            node.type = Turn(part["type"]) if "type" in part else None
            node.p = Fraction(part["p"]) if "p" in part else None
            part = part.get("children") or part["value"]
        if type(part) is int:
            node.value = part
        else:
            for child in part:
                add(child, index)

    add(drawn, None)
    return Tree(nodes, read_as="nodes" if any(node.type for node in nodes) else "brackets")
