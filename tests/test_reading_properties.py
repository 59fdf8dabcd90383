"""Whatever is in a file, reading it gives an audit that adds up or the project's own error."""

import random
from contextlib import suppress

import pandas as pd
import pytest

from ppi import InputError
from ppi.loader import audit, reading, simulated
from ppi.loader.study import ROLES, read_study
from tests import small_inputs
from tests import test_reading_evidence as evidence
from tests import test_reading_interactions as interactions
from tests import test_reading_layouts as layouts
from tests import test_reading_names as names
from tests.small_inputs import rows

read = small_inputs.read

A, B = evidence.A, evidence.B
ANNOTATIONS = rows(evidence.gaf(A, 2), evidence.gaf(B, 9))
SAMPLES = {
    "interactions": [
        *layouts.VARIANTS.values(),
        *(
            interactions.LINKS,
            interactions.GRAPHML,
            "A pp B C\nE\n",
            interactions.biogrid((1, 2, "physical")),
        ),
        rows(interactions.mitab("uniprotkb:P11111", "uniprotkb:P22222", score="intact-miscore:0.5")),
    ],
    "aliases": [*names.ALIASES.values(), names.GENE_INFO.replace("AAA", A)],
    "proteome": [f"{A}\n{B}\nYAL009W\n", f">{A}\nMK\n>{B}\nMK\n"],
    "ontology": [evidence.OBO],
    "annotations": [
        ANNOTATIONS,
        f"gene,term,evidence\n{A},GO:0000002,IDA\n",
        rows(("go_id", "gene_symbols"), ("GO:0000002", f"{A}|{B}")),
    ],
    "complexes": list(evidence.COMPLEXES.values()),
    "orthologs": [
        rows((A, 3), (B, 0)),
        rows(("", "x", "y"), (A, 1, 0), (B, 1, 1)),
        rows(("Orthogroup", "a", "b"), ("OG01", "f1, f2", A)),
        rows((1, 9, "a", "1.000", A), (1, 9, "b", "1.000", "f")),
    ],
    "locations": [
        f"{A} plasma membrane\n{B} nucleus\n",
        rows((A, "x", "GO:0005634", "nucleus", 5)),
        rows((A, "nucleus", "+")),
    ],
    "expression": [f"gene,t1,t2\n{A},1,2\n{B},0.5,NA\n"],
    "sequences": [f">{A} x\nMKV\nLL\n>{B}\nMA\n"],
    "essential": [
        f"{A}\n{B}\n",
        f"gene,essential\n{A},yes\n{B},no\n",
        f"{A} (1)\n",
        rows(evidence.sgd(A, "null", "inviable")),
    ],
    "nonessential": [f"{A}\n{B}\n", f"{A}\t1\n{B}\t0\n"],
}
PIECES = [
    *'\t\n\r ,;|"#->:.(\\0',
    "\t\t",
    "\n\n",
    "NA",
    "1e999",
    "-1",
    "²",
    "é",
    "\x1b",
    "\ufeff",
    "gene",
    "score",
    "sep=",
    A,
    "9" * 30,
]


def mutated(content, chance):
    data = bytearray(content.encode() if isinstance(content, str) else content)
    for _ in range(chance.choice((0, 1, 1, 2, 4, 8))):
        at = chance.randrange(len(data) + 1)
        width = chance.choice((0, 0, 1, 3, 12, 60, 10**4))
        data[at : at + width] = chance.choice(
            [b"", chance.randbytes(1), *(piece.encode() for piece in PIECES)]
        )
    return bytes(data)


@pytest.mark.parametrize("role", ROLES)
def test_readers_raise_nothing_but_input_errors(read, tmp_path, role):
    anything = [sample for samples in SAMPLES.values() for sample in samples]
    loads = 0
    for seed in range(30):
        chance = random.Random(f"{role} {seed}")
        given = {"annotations": ANNOTATIONS} if role == "ontology" else {}
        given[role] = mutated(chance.choice(SAMPLES[role] if chance.random() < 0.75 else anything), chance)
        with suppress(InputError):
            loaded = read(**given)
            audit.write_left_out(loaded.inputs, tmp_path / "left", "\t")
            assert loaded.ids == sorted(set(loaded.ids))
            loads += 1
    assert loads


def test_the_order_of_rows_does_not_matter(tmp_path):
    study = read_study(simulated.write_organism(tmp_path))
    before = reading.read(study).tables
    for path in [*tmp_path.glob("*.tsv"), *tmp_path.glob("*.gaf"), tmp_path / "essential.txt"]:
        first, *rest = path.read_text().splitlines(keepends=True)
        random.Random(0).shuffle(rest)
        path.write_text(first + "".join(rest))
    after = reading.read(study).tables
    for name, table in vars(before).items():
        if isinstance(table, pd.DataFrame):
            pd.testing.assert_frame_equal(table, getattr(after, name), check_exact=True)
