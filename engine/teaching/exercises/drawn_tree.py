"""A tree that a seed has drawn, which needs none of a reader's guessing and checking."""

from typing import Any

from engine.trees.reading import read_tree
from engine.trees.tree import Node, Tree


def drawn_tree(drawn: Any) -> Tree:
    """What `read_tree` gives, and far sooner where it is lists of whole numbers."""
    nodes: list[Node] = []

    def add(part: Any, parent: int | None) -> bool:
        index = len(nodes)
        if parent is not None:
            nodes[parent].children.append(index)
        nodes.append(Node(value=part if type(part) is int else None, parent=parent))
        return all(add(child, index) for child in part) if type(part) is list else type(part) is int

    return Tree(nodes, read_as="brackets") if add(drawn, None) else read_tree(drawn)
