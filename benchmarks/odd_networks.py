"""Every method on large odd networks, from load to stored score, against answers worked by hand.

A method may refuse, naming a remedy. A wrong value or any other failure stops the run.
"""

from collections.abc import Callable, Iterator
from functools import partial

import ppi
from benchmarks import harness, servers
from benchmarks.harness import Row
from ppi.queries.connection import Database
from tests import odd_networks
from tests.odd_networks import Shape, clique, grid, star

SHAPES: dict[str, Callable[[], Shape]] = {
    "chain of 5,000": lambda: grid(1, 5_000),
    "grid of 100 by 100": lambda: grid(100, 100),
    # Both sc's exponential and mcc's factorial overflow a double here.
    "clique of 750": lambda: clique(750),
    "hub with 50,000 neighbours": lambda: star(50_000),
}
QUICK_SHAPES: dict[str, Callable[[], Shape]] = {"grid of 6 by 9": lambda: grid(6, 9)}


def _check(title: str, shape: Shape, db: Database) -> Row:
    odd_networks.load(shape.graph, "odd", db, essential=slice(None, None, 3))
    timing = harness.time_call(partial(odd_networks.score_all, "odd", db), warm=0)
    table, refusals = timing.answer
    odd_networks.check(table, {key: values for key, values in shape.expected.items() if key not in refusals})
    ppi.drop("odd", db=db)
    return Row("Every method" + (f" but {', '.join(refusals)} (refused)" if refusals else ""), title, timing)


def run(quick: bool = False) -> Iterator[Row]:
    with servers.new_server() as (db, _):
        for title, build in (QUICK_SHAPES if quick else SHAPES).items():
            yield _check(title, build(), db)


if __name__ == "__main__":
    harness.main(run)
