"""Follows the two guides' shell commands word for word, on the public data."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import ppi
from ppi.loader.datasets import dataset_study
from ppi.queries.connection import Database

DOCS = Path(__file__).parent.parent / "docs"


@pytest.fixture
def follow(second_server, data, tmp_path):
    """Runs a page in an empty folder, with the given shell functions, and returns what it printed."""
    environment = {
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
        "NEO4J_URI": second_server.uri,
        "NEO4J_PASSWORD": second_server.password,
        "PPI_DATA": str(data),
    }

    def follow(page, functions=""):
        blocks = re.findall(r"^```sh\n(.*?)^```$", (DOCS / page).read_text("utf-8"), re.MULTILINE | re.DOTALL)
        # The server belongs to the whole suite.
        script = functions + "".join(blocks).replace("ppi db stop\n", "")
        options = {"cwd": tmp_path, "env": os.environ | environment, "capture_output": True, "text": True}
        result = subprocess.run(["sh", "-ec", script], **options)
        assert result.returncode == 0, result.stderr
        return result.stdout + result.stderr

    with Database(second_server) as db:
        before = set(ppi.list_networks(db=db)["name"])
        yield follow
        for name in set(ppi.list_networks(db=db)["name"]) - before:
            ppi.drop(name, db=db)


def test_the_quickstart(follow, tmp_path):
    printed = follow("quickstart.md")
    assert all(figure in printed for figure in ("5,093", "24,743", "1,167"))
    assert {path.name for path in tmp_path.iterdir()} == {"yeast.html", "yeast.xlsx", "top50.cx2"}


def test_your_own_organism(follow, tmp_path):
    # In place of the download, each address of the data set gives its copy in PPI_DATA.
    copies = [
        f'{source.origin["address"]}) cp "$PPI_DATA/{source.path}" "$3";;'
        for source in dataset_study("bacillus").sources
    ]
    printed = follow("own-organism.md", f'curl() {{ case "$4" in {" ".join(copies)} *) exit 22;; esac; }}\n')
    assert "partial" in printed and "12 of 12 names matched" in printed
    folder = tmp_path / "bacillus"
    first, second = (set(pd.read_table(folder / f"plate{number}.tsv")["id"]) for number in (1, 2))
    hits, misses = (set((folder / file).read_text().split()) for file in ("hits.txt", "misses.txt"))
    assert len(first) == len(second) == 48
    assert hits | misses <= first and not (hits | misses) & second
    assert len(hits) > 12, "chance would give 3"
