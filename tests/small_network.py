"""A network small enough to work by hand: the triangle A B C, the tail C D 7157, and the pair X Y."""

import pandas as pd

from ppi.storing import store
from ppi.tables import Tables


def store_small_network(name, db, **options):
    nothing = [None] * 3
    tables = Tables(
        proteins=pd.DataFrame(
            {
                "id": ["7157", "A", "B", "C", "D", "X", "Y"],
                "symbol": ["TP53", "Abc1", "Bud2", "Cdc3", *nothing],
                "aliases": [["p53"], ["twin"], ["twin"], None, *nothing],
                "essential": pd.array([True, True, False, None, *nothing], "boolean"),
            }
        ),
        interactions=pd.DataFrame({"a": [0, 1, 1, 2, 3, 5], "b": [4, 2, 3, 3, 4, 6]}),
        complexes=pd.DataFrame(
            {
                "complex": ["1", "1", "1", "2", "2"],
                "protein": [1, 2, 3, 5, 6],
                "name": ["Ring"] * 3 + [None] * 2,
            }
        ),
        locations=pd.DataFrame(
            {"location": ["cytosol", "nucleus", "nucleus", "nucleus"], "protein": [2, 0, 1, 3]}
        ),
        annotations=pd.DataFrame({"term": ["GO:1", "GO:2"], "protein": [4, 1], "evidence": ["IDA", "IEA"]}),
        go_terms=pd.DataFrame({"id": ["GO:1", "GO:2"], "name": ["growth", "budding"], "namespace": "P"}),
        go_links=pd.DataFrame({"child": ["GO:2"], "parent": ["GO:1"], "relation": ["is_a"]}),
        label_kind="partial",
    )
    store(tables, name, db=db, **options)
