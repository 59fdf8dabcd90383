"""Interactions from BioGRID, HIPPIE and plain tables."""

import re

import pandas as pd

from ppi.loader import layout, strings
from ppi.loader.formats import plain
from ppi.loader.formats.declaration import GENETIC, NEGATIVE, NUCLEIC_ACID, Format
from ppi.loader.rows import Rows
from ppi.loader.table import Table

# Human, mouse and rat have no systematic names: what BioGRID puts there is the name of a clone.
_KNOWN_BY_SYMBOL = ("9606", "10090", "10116")
_CONFIDENCE = (
    r"combinedscore|confidence(score|value)?",
    r".*(score|confidence|weight|probability)s?|conf|value|w",
)
_RELATION = "interaction(type)?|(edge|experimentalsystem)?type|relation(ship)?"
_OTHER_HEADINGS = (
    r"locations?|compartments?|organisms?|species|complex.*|go(id|term)|essential.*|status|count"
)
_NOT_A_PROTEIN = (
    r"(?i)GO:\d+|(non.?)?essential|yes|no|true|false"
    r"|nucleus|cyto(sol|plasm|skeleton)|mitochondri\w+|.*membrane"
)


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
    rows.require(max(rows.table.find("experimentalsystemtype|organism(id)?interactorb")) + 1)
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
    cases = {
        GENETIC: rows["experimentalsystemtype"].str.lower() == "genetic",
        # BioGRID calls these physical, but the partner is a gene's RNA, not its protein.
        NUCLEIC_ACID: rows["experimentalsystem"].isin(("Affinity Capture-RNA", "Protein-RNA")),
    }
    return frame.assign(dropped=strings.reasons(rows.index, cases))


def _hippie(rows: Rows) -> pd.DataFrame:
    frame = pd.DataFrame({"confidence": rows.numbers(rows[4], "confidence"), "organism_a": "9606"})
    for side, column in (("a", 0), ("b", 2)):
        entries, entrez = rows[column].str.replace(",", "|"), rows[column + 1]
        frame[side] = strings.first_filled(strings.extract(entries, r"^(?P<x>[^|]*)"), entrez)
        frame[f"{side}_ids"] = strings.joined(entries, entrez)
    return frame


def _unnamed_columns(table: Table, columns: list[int]) -> list[int]:
    numbers = plain.numeric(table, columns)
    text = [column for column in columns if column not in numbers]
    if len(columns) > 3 or (len(columns) == 3 and len(text) == 1 and text[0] == columns[2]):
        raise plain.undecided(
            table, "nothing says which columns are the proteins and the confidence", "1,2,3"
        )
    if len(columns) == 3 and len(text) == 2:
        values = table.values(numbers[0])
        if numbers[0] == columns[2] or any(re.search("[.,]", cell) for cell in values):
            return text + numbers
        if (
            numbers[0] == columns[0]
            and len(values) > 2
            and values == [str(int(values[0] == "1") + i) for i in range(len(values))]
        ):
            return text
        raise plain.undecided(
            table, "nothing says which columns are the proteins and the confidence", "1,2,3"
        )
    return [*columns, columns[-1] + 1][:3]


def _named_columns(table: Table, columns: list[int]) -> list[int]:
    scores = next((found for pattern in _CONFIDENCE if (found := table.find(pattern))), [])
    others = [column for column in columns if column not in scores]
    names = plain.partner_columns(table, others)
    if not names:
        unlikely = plain.numeric(table, others) + table.find(f"{_RELATION}|notes?|comments?|method|evidence")
        names = others if len(others) == 2 else [column for column in others if column not in unlikely]
    if len(names) != 2 or len(scores) > 1:
        raise plain.undecided(
            table, "the header does not say which columns are the proteins and the confidence", "1,2,3"
        )
    if unread := [table.name(column) for column in others if column not in names]:
        table.note(f"not read as names or confidence: {', '.join(unread[:8])}")
    return names + scores


def _columns(table: Table) -> list[int]:
    """The two columns of proteins, then that of the confidence if there is one."""
    if chosen := plain.picked(table, 2, 3):
        return chosen
    if len(columns := plain.filled(table)) < 2:
        raise table.error(
            "there is only one column, and interactions need two columns of proteins. "
            f"Check the file, or name its separator with {table.source.remedy('separator', 'CHARACTER')}."
        )
    chosen = (_named_columns if table.header else _unnamed_columns)(table, columns)
    for column, partner in (chosen[:2], chosen[1::-1]):
        values = [cell for cell in table.values(column) if cell]
        numbers = all(map(layout.is_number, values)) and not any(map(layout.is_number, table.values(partner)))
        words = 2 * sum(re.fullmatch(_NOT_A_PROTEIN, cell) is not None for cell in values) > len(values)
        if (numbers and len(values) > 2) or words or column in table.find(_OTHER_HEADINGS):
            raise plain.undecided(
                table, f"{table.name(column)} does not seem to hold proteins. Is this the right file?", "1,2"
            )
    return chosen


def read_table(rows: Rows) -> pd.DataFrame:
    table = rows.table
    a, b, *score = _columns(table)
    plain.refuse_extra_cells(rows, max(plain.table_width(table), a + 1, b + 1, *(c + 1 for c in score)))
    frame = pd.DataFrame({"a": rows[a], "b": rows[b]})
    if score:
        complete = (frame["a"] != "") & (frame["b"] != "")
        frame["confidence"] = rows.numbers(rows[score[0]].where(complete, ""), "confidence")
    if kinds := table.find(_RELATION):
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
    Format("table", "a table of interactions", ("interactions",), read_table, streamed=True),
)
