"""Data sets by name, their download, and the real samples of each format."""

import hashlib
import http.server
import threading
from dataclasses import replace

import numpy as np
import pytest

import ppi
from ppi import InputError
from ppi.loader import datasets
from ppi.loader.entries import Entries
from ppi.loader.source import as_source
from tests import small_inputs

read = small_inputs.read

CONTENT = b"A1\tB1\n" * 50


@pytest.fixture
def served(tmp_path, monkeypatch):
    """A study of one pinned file, and the list of replies that a loopback server will give for it."""
    replies = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            status, body = replies.pop(0)
            self.send_response(status)
            self.send_header("Content-Length", str(len(CONTENT)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setattr(datasets, "HOST", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("PPI_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("PPI_DATA", str(tmp_path / "data"))
        study = datasets.dataset_study("fly")
        origin = {
            **study.sources[0].origin,
            "sha256": hashlib.sha256(CONTENT).hexdigest(),
            "bytes": len(CONTENT),
        }
        yield replace(study, sources=(replace(study.sources[0], origin=origin),)), replies
        server.shutdown()


def test_a_download_is_checked_and_cached(served, tmp_path):
    study, replies = served
    for reply, message in (
        ((200, CONTENT[:99]), "cut short"),
        ((200, CONTENT.lower()), "SHA-256"),
        ((404, b""), "404"),
    ):
        replies.append(reply)
        with pytest.raises(InputError, match=message):
            datasets.fetched(study)
        assert not [path for path in (tmp_path / "cache").rglob("*") if path.is_file()]
    replies += [(200, CONTENT)] * 2
    cached = datasets.fetched(study).sources[0].path
    assert datasets.fetched(study).sources[0].path == cached and len(replies) == 1
    cached.write_bytes(b"damaged")
    assert datasets.fetched(study).sources[0].path.read_bytes() == CONTENT


def test_ppi_data_comes_first_and_is_checked(served, tmp_path):
    study, _ = served
    local = tmp_path / "data" / "fly" / "network.txt"
    local.parent.mkdir(parents=True)
    local.write_bytes(CONTENT)
    assert datasets.fetched(study).sources[0].path == local
    local.write_bytes(CONTENT[:12])
    with pytest.raises(InputError, match="another SHA-256"):
        datasets.fetched(study)


def test_an_unknown_data_set_lists_the_known_ones():
    with pytest.raises(InputError, match="YDIP, YMIPS.*bacillus"):
        ppi.load(dataset="worm")


@pytest.mark.parametrize(
    ("dataset", "sizes"),
    [
        ("YDIP", (5093, 24743, 1167)),
        ("YMBD", (2559, 11206, 763)),
        ("human", (15461, 204331, 1497)),
        ("fly", (7783, 35015, 493)),
        ("bacillus", (1085, 4781, 159)),
    ],
)
def test_sizes_of_the_data_sets(data, dataset, sizes):
    row = ppi.load(dataset=dataset, dry_run=True).iloc[0]
    assert (row["proteins"], row["interactions"], row["essential"], row["labels"]) == (*sizes, "complete")


def test_the_w_filter_is_counted(data):
    summary = ppi.load(dataset="YMBD-W", dry_run=True)
    assert summary["proteins"][0] + summary.attrs["audit"]["network"]["w_network"]["proteins"] == 2559
    assert summary["proteins"][0] == pytest.approx(2242, rel=0.015)


def test_a_proteome_keeps_the_essentials_without_interactions(data):
    row = ppi.load(
        dataset="bacillus", proteome=data / "bacillus/224308.protein.info.v12.0.txt", dry_run=True
    ).iloc[0]
    assert (row["proteins"], row["isolated"], row["essential"]) == (4185, 3100, 256)


def test_official_symbols_do_not_pass_through_synonyms(data, read):
    loaded = read(
        "LTB4R2 SLA2\nSLA2 TP53\n", aliases=data / "human/gene_info.gz", essential="NOP9\nMARS\n7157\n"
    )
    assert loaded.column("essential") == {"TP53": True}


def test_the_label_column_of_the_ortholog_counts_is_refused(data, read):
    with pytest.raises(InputError, match="column 3 repeats the essentiality labels"):
        read(
            data / "yeast/YDIP.txt",
            {"orthologs.columns": [2, 3]},
            orthologs=data / "yeast/ortholog_counts.txt",
            essential=data / "yeast/essential.txt",
        )


def test_recombining_all_channels_gives_strings_own_score(data):
    # No link of this sample has a gene fusion, so leaving that channel out must change nothing.
    source = as_source("interactions", data / "formats/string/9606.protein.links.detailed.v12.0.txt.gz")
    given, recombined = (Entries(source, without).read().frame["confidence"] for without in ((), ("fusion",)))
    assert np.quantile(abs(given - recombined), 0.99) <= 3


# The figures were counted with awk.
@pytest.mark.parametrize(
    ("pattern", "taxon", "format", "rows", "pairs"),
    [
        ("biogrid-tab2/*", None, "biogrid", 6, 2),
        ("biogrid-tab3/*", 559292, "biogrid", 50, 3),
        ("graphml/atted*", None, "graphml", 118, 118),
        ("hippie/*", None, "hippie", 10, 9),
        ("mitab-dip/*", None, "mitab", 3, 3),
        ("mitab27/196*", None, "mitab", 15, 3),
        ("sif/*", None, "sif", 359, 251),
        ("string/4932*links.full*", None, "string", 1999, 427),
        ("string/string_interactions.tsv", None, "string-export", 169, 169),
    ],
)
def test_real_interactions(data, read, pattern, taxon, format, rows, pairs):
    loaded = read(next((data / "formats").glob(pattern)), taxon=taxon)
    file = loaded.file("interactions")
    assert (file["format"], file["read"], len(loaded.edges)) == (format, rows, pairs)
