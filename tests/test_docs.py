"""Runs the Python examples of the README and the docs, and checks the links between the pages."""

import re
from pathlib import Path

import pytest

import ppi

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"^```python\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FENCED = re.compile(r"^```.*?^```$", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)")


def examples(page):
    """Each block, compiled so that a traceback gives its line in the page."""
    text = page.read_text("utf-8")
    return [
        compile("\n" * text.count("\n", 0, found.start(1)) + found[1], str(page), "exec")
        for found in EXAMPLE.finditer(text)
    ]


def prose(page):
    return FENCED.sub("", page.read_text("utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)$", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.fixture
def demo(server, tmp_path, monkeypatch):
    """An empty folder and a fresh ``ppi-demo``. Networks that a page loads are dropped after it."""
    monkeypatch.chdir(tmp_path)
    before = set(ppi.list_networks()["name"])
    ppi.demo()
    yield
    for name in set(ppi.list_networks()["name"]) - before:
        ppi.drop(name)


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_the_examples_run(page, demo):
    namespace = {"__name__": "__main__"}
    for example in examples(page):
        exec(example, namespace)


def test_the_python_page_shows_every_public_name():
    text = (ROOT / "docs" / "python.md").read_text("utf-8")
    assert [name for name in ppi.__all__ if not re.search(rf"\bppi\.{name}\b", text)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in LINK.findall(re.sub(r"`[^`]*`", "", prose(page))):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
