"""The time that ``ppi reproduce`` takes, and those of its targets that are too slow for the tests."""

import io
import sys
from collections.abc import Iterator

import pandas as pd

from benchmarks import harness
from benchmarks.servers import PROGRAM, new_server

# The rows of the answer, and how far each may be from the published figure.
_ALLOWED = {"method == 'cotb' and metric == 'top100'": 7, "metric == 'auroc_10fold'": 0.015}


def _report_misses(table: pd.DataFrame) -> None:
    for rows, distance in _ALLOWED.items():
        for row in table.query(rows).itertuples():
            if abs(row.measured - row.published) > distance:
                figures = f"{row.measured:g} is over {distance} from the published {row.published:g}"
                print(f"MISSED: cotb's {row.metric} on {row.network}: {figures}", file=sys.stderr)


def run(quick: bool) -> Iterator[harness.Row]:
    if quick:
        return
    with new_server() as (_, folder):
        command = [PROGRAM, "reproduce", "--figures", folder / "figures", "--format", "tsv"]
        timing = harness.time_command(command, warm=0)
    _report_misses(pd.read_csv(io.StringIO(timing.answer), sep="\t"))
    yield harness.Row("ppi reproduce", "nine networks", timing, seconds=300)


if __name__ == "__main__":
    harness.main(run)
