"""PSI-MITAB 2.5 to 2.8, as IntAct, DIP, BioGRID and iRefIndex write it.

The first 15 columns are the same in every version. A cell is a ``|`` list of ``database:value(text)``.
"""

import pandas as pd

from ppi.loader import strings
from ppi.loader.formats.declaration import (
    COMPLEX_NODE,
    GENETIC,
    NEGATIVE,
    NUCLEIC_ACID,
    SMALL_MOLECULE,
    Format,
)
from ppi.loader.rows import Rows

_ACCESSION = r"[OPQ]\d[A-Z\d]{3}\d|[A-NR-Z]\d(?:[A-Z][A-Z\d]{2}\d){1,2}"
# An isoform or a processed chain (P12345-2, P12345-PRO_1) counts as its protein, since labels are per gene.
_UNIPROT = rf"(?i:uniprot[^:|]*):(?P<x>{_ACCESSION})(?:[-|(]|$)"
_GENETIC_TYPE = (
    r"(?i)MI:(?:0208|079[4-9]|080[0-2]|093[0-7]|2402)|genetic|synthetic|suppress|epistasis|phenotypic|rescue"
)
_NUCLEIC_TYPE = r"MI:(?:0250|031[89]|032[0-5]|060[7-9]|061[01]|068[01]|2190|2204)"
_COLUMNS_IN_2_6 = 36


def _values(cells: pd.Series) -> pd.Series:
    """The values of a list, without their databases, their texts, or checksums."""
    cells = strings.substitute(cells, r'(?:^|\|)(?:[ic]*rogid|irefindex|crc64|biogrid):[^|]*|"')
    return strings.substitute(strings.substitute(cells, r"\([^|]*\)(\||$)", r"\1"), r"(^|\|)[^:|]*:", r"\1")


def _interactor(rows: Rows, frame: pd.DataFrame, side: str, offset: int) -> pd.Series:
    """Add one side's names and organism. Returns its primary ids."""
    ids, alternatives, aliases = (rows.given(column + offset) for column in (0, 2, 4))
    others = strings.joined(alternatives, aliases)
    frame[side] = strings.first_filled(
        strings.extract(ids, _UNIPROT),
        strings.extract(alternatives.where(ids.str.startswith("intact:"), ""), _UNIPROT),
        strings.extract(strings.substitute(ids, '"'), r"^(?:[^:|]*:)?(?P<x>[^|(]*)"),
    )
    frame[f"{side}_symbol"] = strings.first_filled(
        strings.extract(others, r':"?(?P<x>[^:|"]+)"?\(gene name\)'),
        strings.extract(others, r"(?:^|\|)(?:gene name|hgnc):(?P<x>[^|(]+)"),
        strings.extract(alternatives, r"locuslink:(?P<x>[A-Za-z][^|(]*)"),
    )
    locus = strings.first_filled(
        strings.extract(others, r":(?P<x>[^:|]+)\(locus name\)"),
        strings.extract(others, r"(?:locus name|cygd):(?P<x>[^|(]+)"),
    )
    frame[f"{side}_ids"] = strings.joined(_values(ids), locus, strings.extract(others, _UNIPROT))
    frame[f"{side}_synonyms"] = _values(others)
    frame[f"organism_{side}"] = strings.extract(rows[9 + offset], r"taxid:(?P<x>-?\d+)")
    return ids


def _read(rows: Rows) -> pd.DataFrame:
    rows.require(15)
    frame = pd.DataFrame(index=rows.index)
    ids = strings.joined(_interactor(rows, frame, "a", 0), _interactor(rows, frame, "b", 1))
    extended = rows.widths >= _COLUMNS_IN_2_6
    # IntAct's own extension of 2.5 has the types elsewhere, and says where in its header.
    named = rows.table.find("types?interactor[ab]|interactortype[ab]")
    types = strings.joined(*(rows[c] for c in named or (20, 21))).where(extended | bool(named), "")
    score = strings.extract(rows[14], r"(?i:miscore|mentha-score|mint-score):(?P<x>[^|(]*)")
    frame["confidence"] = rows.numbers(score, "confidence")
    cases = {
        NEGATIVE: extended & (rows[35].str.lower() == "true"),
        GENETIC: rows[11].str.contains(_GENETIC_TYPE) | rows[6].str.contains("MI:0254"),
        COMPLEX_NODE: ids.str.contains(r"(?:^|\|)complex(?: portal)?:")
        | types.str.contains("MI:(?:031[45]|1302)"),
        SMALL_MOLECULE: ids.str.contains(r"(?i)(?:^|\|)(?:chebi|chembl|pubchem)")
        | types.str.contains("MI:(?:0328|0904|1100)"),
        NUCLEIC_ACID: ids.str.contains("rnacentral:") | (types.str.contains(_NUCLEIC_TYPE)),
    }
    rows.table.note(
        "an isoform or a chain counts as its protein; the confidence is the MI score, where given"
    )
    return frame.assign(dropped=strings.reasons(rows.index, cases))


FORMATS = (
    Format(
        "mitab",
        "PSI-MITAB",
        ("interactions",),
        _read,
        row=r"([^\t]*\t){9}(-|taxid:[^\t]*)\t(-|taxid:[^\t]*)\t[^\t]*\t",
        streamed=True,
        scale=1,
    ),
)
