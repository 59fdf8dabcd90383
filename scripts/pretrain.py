"""Rebuild api/measures/pretrained.json from the named data sets: python scripts/pretrain.py"""

import json
from pathlib import Path

from threadpoolctl import threadpool_limits

from ppi.analytics.ensemble.pretrained import train
from ppi.loader.datasets import read_dataset

TARGET = Path(__file__).parents[1] / "api" / "measures" / "pretrained.json"
# The data set of each organism, and the NCBI taxa of the species and of its laboratory strains.
ORGANISMS = {
    "Saccharomyces cerevisiae": ("YDIP", [4932, 285006, 307796, 559292, 580239, 580240, 889517, 1247190]),
    "Homo sapiens": ("human", [9606]),
    "Drosophila melanogaster": ("fly", [7227]),
    "Bacillus subtilis": ("bacillus", [1423, 135461, 224308, 535025, 535026, 1415167]),
}
ABOUT = (
    "Logistic weights of GO terms for essentiality, fitted to each organism alone by scripts/pretrain.py. "
    "A network is scored with the mean weights of the organisms other than its own. See docs/model.md."
)


def main() -> None:
    with threadpool_limits(1):
        organisms = {
            name: {"dataset": dataset, "taxa": taxa, **train(read_dataset(dataset).tables)}
            for name, (dataset, taxa) in ORGANISMS.items()
        }
    TARGET.write_text(json.dumps({"about": ABOUT, "organisms": organisms}, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
