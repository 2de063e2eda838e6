import json

from typer.testing import CliRunner

from app.cli.main import cli


def compare(*flags):
    return CliRunner().invoke(cli, ["compare", "-", *flags], "[[1, 2, 3], [7, 8, 9]]")


def test_it_names_the_leaves_that_only_one_side_reads():
    # SSS* tries 1 and 7, and never comes back to B.
    printed = compare("--against", "sss").stdout
    assert "It reads 2 leaves that SSS* skips: B.2 and B.3." in printed
    assert "It reads no leaf that Alpha-beta skips." in printed


def test_an_option_must_suit_one_side():
    replies = json.loads(compare("--against", "mcts", "--simulations", "3", "--json").stdout)
    assert [reply["leaves_evaluated"] for reply in replies] == [6, 3]
    refused = compare("--against", "sss", "--simulations", "3")
    assert (refused.exit_code, "no use for simulations" in refused.stderr) == (1, True)
