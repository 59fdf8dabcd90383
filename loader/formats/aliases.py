"""Files that give proteins' other names."""

import pandas as pd

from ppi.loader import strings
from ppi.loader.formats import plain
from ppi.loader.formats.declaration import Format
from ppi.loader.rows import Rows

_NAMES = ("aliases", "proteome")
_NO_NAME = "names a family, a structure or a function"


def _by_tier(
    protein: pd.Series, name: pd.Series, is_id: pd.Series, is_symbol: pd.Series, shared: pd.Series
) -> pd.DataFrame:
    """A table with one name a row, where another column says what kind of name it is."""
    return pd.DataFrame(
        {
            "protein": protein,
            "ids": name.where(is_id & ~is_symbol, ""),
            "symbol": name.where(is_symbol, ""),
            "synonyms": name.where(~is_id & ~is_symbol, ""),
            "dropped": strings.reasons(protein.index, {_NO_NAME: shared}),
        }
    )


def _string_aliases(rows: Rows) -> pd.DataFrame:
    source = rows[2]
    is_id = source.str.contains(
        r"(?i)_(?:AC|ID|GeneID|OrderedLocusNames|PRIMARY|gene|transcript|translation|RefSeq(?:_short)?|KEGGID(?:_SHORT)?)\b"
    )
    is_symbol = source.str.contains(
        r"(?:UniProt_GN_Name|HGNC_symbol|Ensembl_HGNC|SGD_NAME|BioMart_HUGO)(?: |$)"
    )
    shared = source.str.fullmatch(r"\S*_(?:PDB|EC|EMBL|PRODUCT|description|Full)")
    return _by_tier(rows[0], rows[1], is_id, is_symbol, shared)


def _string_info(rows: Rows) -> pd.DataFrame:
    description = strings.extract(rows["annotation"], r"^(?P<x>[^;]*)")
    return pd.DataFrame({"protein": rows[0], "symbol": rows["preferredname"], "description": description})


def _gene_info(rows: Rows) -> pd.DataFrame:
    references = strings.substitute(
        rows.given(5), r"(^|\|)(?:HGNC:(HGNC:)|MGI:(MGI:)|(MIM:|RGD:)|[^:|]*:)", r"\1\2\3\4"
    )
    return pd.DataFrame(
        {
            "organism": rows[0],
            "protein": rows[1],
            "symbol": rows[2],
            "ids": strings.joined(rows.given(3), references),
            "synonyms": strings.joined(rows.given(4), rows.given(10)),
            "description": rows.given(8),
            "dropped": strings.reasons(rows.index, {"placeholder": rows[2] == "NEWENTRY"}),
        }
    )


def _sgd_features(rows: Rows) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "protein": rows[3],
            "ids": rows[0],
            "symbol": rows[4],
            "synonyms": strings.joined(rows[5], rows[7]),
            "description": strings.extract(rows[15], r"^(?P<x>[^;]*)"),
            "organism": "559292",
            "dropped": strings.reasons(rows.index, {"part of a gene": rows[3] == ""}),
        }
    )


def _lists(rows: Rows, columns: list[int]) -> pd.Series:
    """UniProt's lists, which have spaces or semicolons between their items and isoforms in brackets."""
    cells = strings.joined(rows["(?!)"], *(rows[column] for column in columns))
    return strings.substitute(strings.substitute(cells, r"\[[^\]]*\]"), r"[;,\s]+", "|")


def _uniprot_export(rows: Rows) -> pd.DataFrame:
    find = rows.table.find
    references = r"(crossreference)?(geneid|refseq|ensembl\w*|sgd|flybase|wormbase|string|hgnc|araport)"
    first_name = strings.extract(rows["genenames"], r"^(?P<x>[^\s;]*)")
    return pd.DataFrame(
        {
            "protein": rows["entry"],
            "ids": _lists(rows, find(f"from|yourlist.*|entryname|genenamesorderedlocus|{references}")),
            "symbol": strings.first_filled(
                strings.extract(rows["genenamesprimary"], r"^(?P<x>[^;]*)"), first_name
            ),
            "synonyms": _lists(rows, find("genenames(synonym|orf)?")),
            "description": strings.extract(rows["proteinnames"], r"^(?P<x>.*?)(?: \(|$)"),
            "organism": rows["organismid"],
        }
    )


def _id_mapping(rows: Rows) -> pd.DataFrame:
    kind = rows[1]
    is_id = kind.str.fullmatch(
        r"UniProtKB-ID|GeneID|GI|Gene_OrderedLocusName|RefSeq|Ensembl.*|STRING|HGNC|SGD|FlyBase|WormBase|DIP|MGI|Araport"
    )
    is_symbol = kind == "Gene_Name"
    shared = ~(is_id | is_symbol | kind.isin(("Gene_Synonym", "Gene_ORFName", "KEGG", "EMBL-CDS")))
    return _by_tier(strings.substitute(rows[0], r"-\d+$"), rows[2], is_id, is_symbol, shared)


def _id_mapping_selected(rows: Rows) -> pd.DataFrame:
    return pd.DataFrame({"protein": rows[0], "ids": _lists(rows, [1, 2, 3, 18, 20]), "organism": rows[12]})


def _from_to(rows: Rows) -> pd.DataFrame:
    return pd.DataFrame({"protein": rows["from"], "ids": strings.substitute(rows["to"], r"^[a-z]{3,4}:")})


def _table(rows: Rows) -> pd.DataFrame:
    table = rows.table
    columns = plain.picked(table, 2) or plain.filled(table)
    symbols = [column for column in table.find(plain.SYMBOL) if column in columns]
    if len(columns) == 2 and len(symbols) != 1:
        return pd.DataFrame({"protein": rows[columns[0]], "other": rows[columns[1]]})
    if len(columns) == 2:
        return pd.DataFrame({"protein": rows[sum(columns) - symbols[0]], "symbol": rows[symbols[0]]})
    frame = plain.named_proteins(rows, plain.protein_column(table)) if table.header else None
    if frame is None or not ({"ids", "symbol"} & set(frame) or table.find("synonyms?|alias(es)?")):
        raise plain.undecided(table, "two columns of names are needed", "1,2")
    synonyms = strings.substitute(rows.given("synonyms?|alias(es)?"), "[,;]", "|")
    return frame.assign(synonyms=synonyms, description=rows.given("description|product"))


FORMATS = (
    Format(
        "string-aliases",
        "STRING aliases",
        ("aliases",),
        _string_aliases,
        header=("stringproteinid", "alias", "source"),
        streamed=True,
    ),
    Format(
        "string-info",
        "STRING protein info",
        _NAMES,
        _string_info,
        header=("stringproteinid|proteinexternalid", "preferredname", "proteinsize"),
    ),
    Format(
        "gene-info",
        "NCBI's gene_info",
        ("aliases",),
        _gene_info,
        row=r"\d+\t\d+\t([^\t]*\t){12}\d{8}",
        streamed=True,
    ),
    Format(
        "sgd-features",
        "SGD_features",
        ("aliases",),
        _sgd_features,
        row=r"S\d{9}\t[A-Za-z][^\t]*\t([^\t]*\t){5}",
    ),
    Format(
        "uniprot",
        "a UniProt export",
        _NAMES,
        _uniprot_export,
        header=("entry", "entryname|genenames.*|proteinnames"),
        distinctive=False,
    ),
    Format(
        "uniprot-idmapping",
        "UniProt's idmapping.dat",
        ("aliases",),
        _id_mapping,
        start=r"(?:[A-Z\d-]+\t.*\n){0,60}?[A-Z\d-]+\t(?:UniProtKB-ID|Gene_Name|GeneID|Gene_OrderedLocusName|UniRef100|RefSeq|STRING|Ensembl\w*)\t[^\t]+\n",
        streamed=True,
    ),
    Format(
        "uniprot-selected",
        "UniProt's idmapping_selected",
        ("aliases",),
        _id_mapping_selected,
        row=r"[A-Z\d]{6,10}\t\w+_\w+\t([^\t]*\t){8}UPI",
        streamed=True,
    ),
    Format(
        "uniprot-mapping",
        "a UniProt ID mapping",
        ("aliases",),
        _from_to,
        header=("from", "to"),
        row=r"[^\t]+\t[^\t]+$",
        distinctive=False,
    ),
    Format("table", "a table of names", ("aliases",), _table),
)
