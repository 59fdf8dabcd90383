"""The report, in a real browser."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from playwright.sync_api import expect, sync_playwright

import ppi
from ppi.cli.report.page import write_report
from ppi.loader.simulated import write_organism
from ppi.reporting import gather_report
from tests.awkward_network import BY_DEGREE, IMAGE, SCRIPT, edit, load_awkward

ROWS = "#proteins tbody tr"
# Cytoscape.js keeps its graph on the container.
GRAPH = "document.getElementById('drawing')._cyreg.cy"


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    with sync_playwright() as playwright:
        # Without one on PATH, this is the browser of `playwright install chromium`.
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        yield browser
        browser.close()


@pytest.fixture
def visit(browser):
    """Opens a report. The test fails if the page logs anything or asks for anything but itself."""
    page, trouble = browser.new_page(viewport={"width": 1360, "height": 1100}), []
    page.on("console", lambda message: trouble.append(message.text))
    page.on("pageerror", lambda error: trouble.append(error))

    def visit(path):
        page.on(
            "request", lambda asked: asked.url.startswith(("data:", path.as_uri())) or trouble.append(asked)
        )
        page.goto(path.as_uri())
        page.wait_for_selector("#name:not(:empty)")
        return page

    yield visit
    page.close()
    assert trouble == []


@pytest.fixture(scope="module")
def organism(db, tmp_path_factory):
    """The ranking of a simulated organism, and its report."""
    folder = tmp_path_factory.mktemp("private")
    ppi.load(write_organism(folder), name="reported", db=db)
    ranking = ppi.score("reported", db=db)
    ppi.score("reported", "lac", db=db)
    write_report("reported", folder / "report.html")
    yield ranking, folder / "report.html"
    ppi.drop("reported", db=db)


def column(page, number):
    return page.locator(f"{ROWS} td:nth-child({number})").all_inner_texts()


def shown_ids(page):
    return page.locator(f"{ROWS} td:nth-child(2)").evaluate_all("cells => cells.map(cell => cell.title)")


def drawn(page, collection, what):
    return page.evaluate(f"{GRAPH}.{collection}().map(each => {what})")


def test_the_ranking_is_the_ensembles_and_can_be_paged_sorted_and_searched(organism, visit):
    ranking, path = organism
    page = visit(path)
    assert shown_ids(page) == ranking["id"][:25].tolist()
    page.click("#next")
    assert shown_ids(page) == ranking["id"][25:50].tolist()

    degrees = sorted(degree for _, degree in ppi.to_networkx("reported").degree)
    page.click("th[data-column=degree]")
    assert list(map(int, column(page, 6))) == degrees[::-1][:25]
    page.click("th[data-column=degree]")
    assert list(map(int, column(page, 6))) == degrees[:25]

    page.click("th[data-column=rank]")
    page.select_option("#label", "null")
    assert shown_ids(page) == ranking["id"][ranking["essential"].isna()][:25].tolist()
    page.select_option("#label", "")
    page.fill("#search", " rib1 ")
    assert column(page, 2)[0].split()[0] == "RIB1" and len(column(page, 2)) > 5
    page.fill("#search", "no such thing")
    expect(page.locator("#position")).to_have_text("No protein matches.")


def test_a_click_shows_the_evidence_and_the_neighbourhood(organism, visit):
    ranking, path = organism
    page, protein, graph = visit(path), ranking.iloc[3], ppi.to_networkx("reported")
    page.locator(ROWS).nth(3).click()
    expect(page.locator("#name")).to_contain_text(protein["id"])
    stored = [value for key, value in graph.nodes[protein["id"]].items() if key.startswith("evidence_")]
    figures = [float(text.replace("−", "-")) for text in page.locator("#evidence .number").all_inner_texts()]
    assert figures == pytest.approx(sorted(stored, reverse=True), abs=0.0051)

    around = graph.subgraph([protein["id"], *graph[protein["id"]]])
    assert set(ranking["id"][list(map(int, drawn(page, "nodes", "each.id()")))]) == set(around)
    assert len(drawn(page, "edges", "each.id()")) == len(around.edges)

    partner, position = drawn(page, "nodes", "[Number(each.id()), each.renderedPosition()]")[1]
    page.click("#drawing", position=position)
    expect(page.locator("#name")).to_contain_text(ranking["id"][partner])


def test_the_comparison_and_the_groups_agree_with_the_database(organism, visit):
    page = visit(organism[1])
    auroc = ppi.evaluate("reported", "ensemble", resamples=100)["auroc"].item()
    expect(page.locator("#comparison tr.chosen").first).to_contain_text(f"{auroc:.3f}")
    assert (
        page.locator("#comparison img").evaluate_all("all => all.map(it => it.naturalWidth > 0)")
        == [True] * 3
    )

    name, size, predicted = page.locator("#groups tbody tr").first.locator("td").all_inner_texts()[:3]
    members = ppi.query(
        "MATCH (p:Protein {network: 'reported'})-[:MEMBER_OF]->(c) "
        "WHERE coalesce(c.name, c.id) = $name RETURN p.id",
        parameters={"name": name},
    )["p.id"]
    assert (int(size), int(predicted)) == (len(members), members.isin(organism[0]["id"][:120]).sum())
    page.locator("#groups button").first.click()
    assert set(shown_ids(page)) == set(members)


def test_it_holds_checksums_but_no_folder_or_password(organism, server):
    path = organism[1]
    text = path.read_text("utf-8")
    assert len(set(re.findall(r"<code>([0-9a-f]{64})</code>", text))) >= 5
    for secret in (server.password, server.uri, path.parent.name, str(Path(ppi.__file__).parent)):
        assert secret not in text


def test_hostile_names_stay_text(name, db, tmp_path, visit, cli):
    hostile = load_awkward(f"{name} </title>{IMAGE}", db)
    result = cli("report", hostile, "--output", tmp_path / "report.html")
    ppi.drop(hostile, db=db)
    assert (result.returncode, result.stdout) == (0, "") and "dc" in result.stderr
    page = visit(tmp_path / "report.html")
    assert page.inner_text("h1") == hostile
    assert shown_ids(page) == BY_DEGREE
    assert page.inner_text("#description") == IMAGE
    assert page.inner_text("#partners") == "4 partners, 1 known to be essential."
    shapes = dict(drawn(page, "nodes", "[each.data('name'), each.style('shape')]"))
    assert shapes == {
        "HUB1": "diamond",
        "SEPT2": "diamond",
        **dict.fromkeys([SCRIPT, "=1+1", "007"], "ellipse"),
    }
    for search, found in ((SCRIPT, SCRIPT), ("p12345", "hub"), ("=1+1", "=1+1"), ("lone", "lone")):
        page.fill("#search", search)
        assert shown_ids(page) == [found]
        page.press("#search", "Enter")
        expect(page.locator("#name")).to_contain_text(found)
    assert page.inner_text("#partners") == "It has no interactions."
    assert page.evaluate("window.broken") is None


def test_one_edge_without_labels_makes_a_report(name, db, tmp_path, visit):
    ppi.load(pd.DataFrame([("A", "B")]), name=name, db=db)
    with pytest.raises(ppi.InputError, match="no scores yet"):
        write_report(name, tmp_path / "report.html")
    assert list(tmp_path.iterdir()) == []
    ppi.score(name, "dc", db=db)
    write_report(name, tmp_path / "report.html")
    page = visit(tmp_path / "report.html")
    assert shown_ids(page) == ["A", "B"]
    assert page.locator("#comparison, #groups").count() == 0


def test_an_edit_is_reflected(name, db):
    edit(db, load_awkward(name, db), "CREATE (hub)-[:INTERACTS_WITH]->(lone)")
    assert gather_report(name, db=db).proteins.loc[0, ["id", "score", "degree"]].tolist() == ["hub", 5, 5]


def test_the_commands_make_the_same_report_again(name, db, tmp_path):
    edges, counts = tmp_path / "my edges; $x.tsv", tmp_path / "counts.tsv"
    edges.write_text("A\tB\t0.9\nB\tC\t0.8\nB\tD'\t0.7\nC\tD'\t0.1\n")
    counts.write_text("A\t5\t1\nB\t6\t20\nC\t7\t3\n")
    ppi.load(edges, name=name, orthologs={"path": counts, "columns": [1, 3]}, min_confidence=0.5, db=db)
    ppi.score(name, "dos", dos_weight=0.3, db=db)
    ppi.label(name, ["D'"], db=db)
    first = gather_report(name, db=db)
    assert not first.provenance.edited
    ppi.drop(name, db=db)

    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    script = "\n".join(first.provenance.commands)
    subprocess.run(["sh", "-ec", script], cwd=tmp_path, env=os.environ | {"PATH": path}, check=True)
    pd.testing.assert_frame_equal(gather_report(name, db=db).proteins, first.proteins)
    assert (tmp_path / "report.html").is_file()
