"""Reading small inputs, written out as text, without a database."""

import pytest

from ppi.loader import audit, reading
from ppi.loader.study import ROLES, Study

TRIANGLE = "YAL001C\tYAL002W\nYAL002W\tYAL003W\nYAL001C\tYAL003W\nYAL003W\tYAL004W\n"


class Loaded:
    """A reading, with its tables in terms of protein ids."""

    def __init__(self, found):
        self.tables, self.inputs = found.tables, found.inputs
        self.audit = audit.account(found, found.tables)
        self.text = "\n".join(audit.lines(self.audit))
        self.ids = found.tables.proteins["id"].tolist()
        for file in self.audit["files"]:
            for tally in (file, file.get("entries", file)):
                assert tally["read"] == tally["kept"] + sum(tally["merged"].values()) + sum(
                    tally["dropped"].values()
                )

    @property
    def edges(self):
        pairs = self.tables.interactions.reindex(columns=["a", "b", "confidence"]).fillna(-1)
        return {(self.ids[a], self.ids[b]): None if c < 0 else c for a, b, c in pairs.itertuples(index=False)}

    def pairs(self, table):
        rows = getattr(self.tables, table)
        return {
            (group, self.ids[protein])
            for group, protein in zip(rows.iloc[:, 0], rows["protein"], strict=True)
        }

    def column(self, name):
        return self.tables.proteins.set_index("id")[name].dropna().to_dict()

    def file(self, role):
        return next(file for file in self.audit["files"] if file["role"] == role)


@pytest.fixture
def read(tmp_path):
    """``read(interactions, essential=..., taxon=...)``: each input is its content, or a list of contents."""

    def written(name, content):
        if not isinstance(content, str | bytes):
            return content
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    def read(interactions=TRIANGLE, settings=None, **given):
        given["interactions"] = interactions
        for role in set(ROLES) & set(given):
            contents = given[role] if isinstance(given[role], list) else [given[role]]
            given[role] = [written(f"{role}{number or ''}.txt", each) for number, each in enumerate(contents)]
        return Loaded(reading.read(Study().updated(given).with_settings(settings or {})))

    return read


def rows(*lines):
    """Tab-separated text from rows of cells."""
    return "".join("\t".join(map(str, line)) + "\n" for line in lines)
