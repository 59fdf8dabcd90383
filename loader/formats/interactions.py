"""Interactions from BioGRID, HIPPIE and plain tables."""

import re

import pandas as pd

from ppi.loader import layout, strings
from ppi.loader.formats import plain
from ppi.loader.formats.declaration import GENETIC, NEGATIVE, NUCLEIC_ACID, Format
from ppi.loader.table import Rows, Table

# Human, mouse and rat have no systematic names: what BioGRID puts there is the name of a clone.
_KNOWN_BY_SYMBOL = ("9606", "10090", "10116")
_CONFIDENCE = (
    r"combinedscore|confidence(score|value)?",
    r".*(score|confidence|weight|probability)s?|conf|value|w",
)
_PARTNERS = (("source", "target"), ("from", "to"), ("bait", "prey"), ("a", "b"), ("1", "2"), ("u", "v"))


def by_relation(relation: pd.Series) -> pd.Series:
    """Why a row with this type of interaction is dropped by default. The short codes are SIF's."""
    kind = relation.str.lower()
    cases = {
        NUCLEIC_ACID: kind.str.fullmatch(r"pd|dp|protein.?(dna|rna).*|controls-expression-of"),
        GENETIC: kind.str.contains(r"^(?:gl|gi|gg)$|genetic|synthetic"),
        NEGATIVE: kind.str.fullmatch(r"negative|non.?interacting"),
        "small molecule": kind.str.fullmatch(
            r"pr|rc|cr|pm|mp|chemical-affects|reacts-with|used-to-produce|consumption-controlled-by"
            r"|controls-production-of|controls-transport-of-chemical"
        ),
    }
    return strings.reasons(relation.index, cases)


def _biogrid(rows: Rows) -> pd.DataFrame:
    frame = pd.DataFrame(index=rows.index)
    for side in "ab":
        organism = rows.given(f"organism(id)?interactor{side}")
        locus, symbol = (
            rows.given(f"{name}interactor{side}") for name in ("systematicname", "officialsymbol")
        )
        entrez = rows.given(f"entrezgeneinteractor{side}")
        frame[side] = strings.first_filled(locus.where(~organism.isin(_KNOWN_BY_SYMBOL), ""), symbol, entrez)
        frame[f"organism_{side}"], frame[f"{side}_symbol"] = organism, symbol
        frame[f"{side}_ids"] = strings.joined(
            locus, entrez, rows.given(f"swissprotaccessionsinteractor{side}")
        )
        frame[f"{side}_synonyms"] = rows.given(f"synonymsinteractor{side}")
    rows.table.note(
        "BioGRID's Score column is not a confidence (each study has its own scale), and is not read"
    )
    genetic = rows["experimentalsystemtype"].str.lower() == "genetic"
    return frame.assign(dropped=strings.reasons(rows.index, {GENETIC: genetic}))


def _hippie(rows: Rows) -> pd.DataFrame:
    frame = pd.DataFrame({"confidence": rows.numbers(rows[4], "confidence"), "organism_a": "9606"})
    for side, column in (("a", 0), ("b", 2)):
        entries, entrez = rows[column].str.replace(",", "|"), rows[column + 1]
        frame[side] = strings.first_filled(strings.extract(entries, r"^(?P<x>[^|]*)"), entrez)
        frame[f"{side}_ids"] = strings.joined(entries, entrez)
    return frame


def _partner_columns(table: Table, columns: list[int]) -> list[int]:
    """The first two columns whose headings differ as source and target, or A and B, do."""
    names = {
        layout.key(table.header[i]): i for i in reversed(columns) if table.header and i < len(table.header)
    }
    for name, column in sorted(names.items(), key=lambda item: item[1]):
        for one, other in _PARTNERS:
            for found in re.finditer(one, name):
                partner = name[: found.start()] + other + name[found.end() :]
                if partner in names and not re.search("tax|organism|species|score|type|database", name):
                    return [column, names[partner]]
    return []


def _columns(table: Table) -> list[int]:
    """The two columns of proteins, then that of the confidence if there is one."""
    if chosen := plain.picked(table, 2, 3):
        return chosen
    columns = plain.filled(table)
    if len(columns) < 2:
        raise table.error(
            "there is only one column, and interactions need two columns of proteins. "
            f"Check the file, or name its separator with {table.source.remedy('separator', 'CHARACTER')}."
        )
    numbers = plain.numeric(table, columns)
    text = [column for column in columns if column not in numbers]
    if table.header is None:
        if (
            len(columns) > 3
            or (len(columns) == 3 and len(text) == 1)
            or (len(columns) == 2 and len(text) == 1 and _fractions(table, numbers[0]))
        ):
            raise plain.undecided(
                table, "nothing says which columns are the proteins and the confidence", "1,2,3"
            )
        if len(columns) == 3 and len(text) == 2:
            counting = table.values(numbers[0]) == [str(i + 1) for i in range(len(table.sample))]
            return text if counting and numbers[0] == columns[0] else text + numbers
        return [*columns, columns[-1] + 1][:3]
    scores = next((found for pattern in _CONFIDENCE if (found := table.find(pattern))), [])
    others = [column for column in columns if column not in scores]
    names = _partner_columns(table, others)
    if not names:
        kinds = table.find(
            "(interaction|edge)?(type)?|relation(ship)?|notes?|comments?|method|evidence|source"
        )
        names = others if len(others) == 2 else [c for c in others if c in text and c not in kinds]
    if len(names) != 2 or len(scores) > 1:
        raise plain.undecided(
            table, "the header does not say which columns are the proteins and the confidence", "1,2,3"
        )
    if unread := [table.name(column) for column in others if column not in names]:
        table.note(f"not read as names or confidence: {', '.join(unread[:8])}")
    return names + scores


def _fractions(table: Table, column: int) -> bool:
    return any(re.fullmatch(r"-?\d*[.,]\d+", cell) for cell in table.values(column))


def _table(rows: Rows) -> pd.DataFrame:
    table = rows.table
    a, b, *score = _columns(table)
    plain.refuse_extra_cells(rows, max(plain.table_width(table), a + 1, b + 1, *(c + 1 for c in score)))
    frame = pd.DataFrame({"a": rows[a], "b": rows[b]})
    if score:
        complete = (frame["a"] != "") & (frame["b"] != "")
        frame["confidence"] = rows.numbers(rows[score[0]].where(complete, ""), "confidence")
    if kinds := table.find("interaction(type)?|(edge|experimentalsystem)?type|relation(ship)?"):
        frame["dropped"] = by_relation(rows[kinds[0]])
    for side, marks in (("a", "a|1"), ("b", "b|2")):
        if organism := table.find(f"(tax(on)?(id)?|organism(id)?|species)(interactor)?({marks})"):
            frame[f"organism_{side}"] = rows.given(organism[0])
    return frame


FORMATS = (
    Format(
        "biogrid",
        "BioGRID TAB2 or TAB3",
        ("interactions",),
        _biogrid,
        header=("officialsymbolinteractora", "officialsymbolinteractorb", "experimentalsystemtype"),
        streamed=True,
    ),
    Format(
        "hippie",
        "HIPPIE",
        ("interactions",),
        _hippie,
        row=r"([^\t]*\t\d*\t){2}[^\t]+\t(experiments|pmids|sources|species):",
        streamed=True,
        scale=1,
    ),
    Format("table", "a table of interactions", ("interactions",), _table, streamed=True),
)
