"""Times ppi and its peers side by side, checks that their answers agree, and prints a table for each part."""

import argparse
import logging
import sys
from importlib import import_module

from benchmarks.harness import print_table

PARTS = ("paths", "spectral", "go_similarity", "reading", "database", "pipeline", "commands", "reproduction")

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", action="append", choices=PARTS, help="a part to run; repeatable")
    parser.add_argument("--quick", action="store_true", help="small inputs only, to check the benchmarks")
    options = parser.parse_args()
    logging.getLogger("ppi").setLevel(logging.ERROR)
    missed = 0
    for part in options.only or PARTS:
        print(f"\n## {part}\n", flush=True)
        rows = print_table(import_module(f"benchmarks.{part}").run(options.quick))
        missed += sum(not row.met for row in rows)
    sys.exit(f"{missed} targets were missed." if missed and not options.quick else 0)
