"""Reading and filtering a generated STRING file as large as the human one, and reading the data sets."""

import gzip
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv

import ppi
from benchmarks import harness

ROWS, PROTEINS, PART = 14_000_000, 20_000, 1_000_000
CHANNELS = ("neighborhood", "fusion", "cooccurence", "coexpression", "experimental", "database", "textmining")


def write_links(path: Path, rows: int, *, detailed: bool) -> int:
    """Write each link in both directions, as STRING does. Returns the number of pairs at 0.7 or above."""
    random = np.random.default_rng(0)
    names = pa.array([f"9606.ENSP{number:011}" for number in range(PROTEINS)])
    options = pyarrow.csv.WriteOptions(include_header=False, delimiter=" ", quoting_style="none")
    confident = []
    with gzip.open(path, "wb", compresslevel=1) as file:
        file.write(" ".join(["protein1", "protein2", *CHANNELS[: 7 * detailed], "combined_score\n"]).encode())
        for start in range(0, rows // 2, PART):
            size = min(PART, rows // 2 - start)
            a = random.integers(PROTEINS, size=size)
            b = (a + random.integers(1, PROTEINS, size=size)) % PROTEINS
            score = np.minimum(150 + random.exponential(160, size).astype(int), 999)
            channels = [np.where(random.random(size) < 0.3, score, 0) for _ in CHANNELS[: 7 * detailed]]
            for ends in ((a, b), (b, a)):
                columns = [*(names.take(end) for end in ends), *channels, score]
                pyarrow.csv.write_csv(pa.table(columns, list(map(str, range(len(columns))))), file, options)
            confident.append((np.minimum(a, b) * PROTEINS + np.maximum(a, b))[score >= 700])
    return len(np.unique(np.concatenate(confident)))


def _dry_run(options: dict) -> Callable[[], int]:
    return lambda: int(ppi.load(**options, dry_run=True)["interactions"][0])


def run(quick: bool) -> Iterator[harness.Row]:
    """Each reading is timed in a process of its own, imports included."""
    rows = 100_000 if quick else ROWS
    network = f"{rows:,} rows, gzipped"
    with tempfile.TemporaryDirectory() as folder:
        for detailed in (False, True):
            path = Path(folder) / "9606.protein.links.txt.gz"
            pairs = write_links(path, rows, detailed=detailed)
            kind = "STRING links.detailed" if detailed else "STRING links"
            timing = harness.time_apart(_dry_run, {"source": path}, warm=0)
            harness.agree("pairs at 0.7", timing.answer, pairs)
            yield harness.Row(f"Read and filter {kind}", network, timing, seconds=20, memory=2e9)
        timing = harness.time_apart(_dry_run, {"source": path, "drop_channels": ["textmining"]}, warm=0)
        yield harness.Row("The same, without text mining", network, timing, memory=2e9)
    for name in () if quick else ("YDIP", "human"):
        yield harness.Row("Read a data set's files", name, harness.time_apart(_dry_run, {"dataset": name}))


if __name__ == "__main__":
    harness.main(run)
