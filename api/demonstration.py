"""A first run on a simulated organism, which needs no data download."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from ppi.connecting import connected
from ppi.loader.simulated import write_organism
from ppi.loading import load_reserved
from ppi.progress import log
from ppi.queries.connection import Database
from ppi.querying import query
from ppi.scoring import score

DEMO_NETWORK = "ppi-demo"


def demo(*, seed: int = 0, db: Database | None = None) -> pd.DataFrame:
    """Load and score a simulated organism as the network ``ppi-demo``, and query its top ten proteins."""
    log.info("This organism is simulated: its proteins, annotations and labels describe nothing real.")
    with connected(db) as db:
        with TemporaryDirectory() as folder:
            load_reserved(write_organism(Path(folder), seed=seed), DEMO_NETWORK, db=db)
        score(DEMO_NETWORK, ["ensemble", "cotb"], seed=seed, db=db)
        return query(named="top", parameters={"network": DEMO_NETWORK, "limit": 10}, db=db)
