"""A few of the cases that benchmarks/interruptions.py runs in full, and commands that run at once."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

import ppi
from benchmarks.interruptions import Trial, contents, write_inputs
from ppi.queries.local_server import LocalServer


@pytest.fixture(scope="module")
def trial(tmp_path_factory):
    """On a server of its own, since one case kills it."""
    folder = tmp_path_factory.mktemp("interruptions")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PPI_HOME", str(folder / "home"))
        try:
            yield Trial(folder, proteins=300)
        finally:
            LocalServer(folder / "home").stop()


@pytest.mark.parametrize("blow", ["SIGINT", "SIGKILL", "server killed"])
def test_an_interrupted_command_leaves_the_old_network_or_the_new(trial, blow):
    outcomes = trial.round(blow, random.Random(blow).uniform(0.3, 0.7))
    assert set(outcomes) == set(trial.commands)


def test_two_writers_never_mix_and_a_reader_never_sees_half_a_ranking(trial, tmp_path):
    write_inputs(tmp_path, 300, seed=1)

    def write(version):
        ppi.load(tmp_path / f"{version}.tsv", name="shared", replace=True)
        ppi.score("shared", methods=["dc"])

    def ranking():
        try:
            return ppi.query(named="top", parameters={"network": "shared", "limit": 300}).to_csv()
        except ppi.PpiError as error:
            assert "needs a ranking" in str(error) or "kept changing" in str(error)
            return None

    rankings, networks = {None}, set()
    for version in ("old", "new"):
        write(version)
        rankings.add(ranking())
        networks.add(contents("shared"))
    with ThreadPoolExecutor(2) as pool:
        writes = [pool.submit(write, version) for version in ("old", "new") * 2]
        while not all(job.done() for job in writes):
            assert ranking() in rankings
    assert [job.result() for job in writes] == [None] * 4
    assert len(networks) == 2 and contents("shared") in networks
