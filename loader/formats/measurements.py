"""Expression, sequences and other people's scores."""

import numpy as np
import pandas as pd

from ppi.loader import strings
from ppi.loader.formats import plain
from ppi.loader.formats.declaration import Format
from ppi.loader.rows import Rows
from ppi.loader.table import Table

_SUMMARY = r"mean|average|avg|median|std|stdev|stddev|sd|standarddeviation|var|variance|sum|total|min|max"
_DESCRIBING = r".*(length|entrez(gene)?(id)?|geneid)|chr(omosome)?|start|end|strand"


def _expression(rows: Rows) -> pd.DataFrame:
    table = rows.table
    if (columns := plain.picked(table)) is None:
        plain.refuse_extra_cells(rows, plain.table_width(table))
        filled = plain.filled(table)
        numbers = plain.numeric(table, filled)
        protein = plain.protein_column(table, numbers if len(numbers) < len(filled) else [])
        samples = sorted(set(numbers) - {protein, *table.find(f"{_SUMMARY}|{_DESCRIBING}")})
        if not samples:
            raise table.error(
                "no column holds numbers. Expression needs a protein a row and a sample a column."
            )
        if unread := sorted(set(filled) - {protein, *samples}):
            table.note(f"not samples, and left out: {', '.join(map(table.name, unread[:8]))}")
        columns = [protein, *samples]
    protein, *samples = columns
    values = plain.matrix(rows, samples, "expression value", negative=True)
    frame = pd.concat(
        [plain.named_proteins(rows, protein), pd.DataFrame(values, rows.index, samples)], axis=1
    )
    return frame.assign(dropped=strings.reasons(rows.index, {"no values": np.isnan(values).all(axis=1)}))


def _fasta(table: Table) -> pd.DataFrame:
    lines = table.lines().str.strip()
    # Joining files that lack a final line break leaves a title at the end of a sequence.
    if (glued := lines.str.contains(">", regex=False) & ~lines.str.startswith(">")).any():
        lines[glued] = strings.substitute(lines[glued], r"^([A-Za-z*]+)>", "\\1\n>")
        lines = strings.explode(lines.to_frame("text"), "\n", "text")["text"]
    opens = lines.str.startswith(">").to_numpy()
    record = np.cumsum(opens) - 1
    is_body = ~opens & (record >= 0) & ~lines.str.startswith((";", "#")).to_numpy()
    body = lines[is_body].str.upper().str.replace(" ", "")
    if (odd := ~body.str.fullmatch(r"[A-Z*.-]*")).any():
        raise table.source.error(
            f"{body[odd].iloc[0][:40]!r} is not a sequence. Correct the record.", body.index[odd][0]
        )
    titles = lines[opens]
    sequence = (
        strings.join_groups(record[is_body], body, len(titles), "").set_axis(titles.index).str.rstrip("*")
    )
    if (
        table.source.role == "sequences"
        and len(titles)
        and sequence.str.fullmatch("[ACGTUN]{30,}").mean() > 0.9
    ):
        raise table.error("these are DNA or RNA sequences. Give the proteins' translations.")
    word = strings.extract(titles, r"^>\s*(?P<x>\S*)")
    return pd.DataFrame(
        {
            "protein": strings.substitute(word, r"^(?:sp|tr)\|([^|]+)\|.*", r"\1"),
            "ids": strings.joined(
                strings.extract(word, r"^(?:sp|tr)\|[^|]+\|(?P<x>.*)"),
                strings.extract(titles, r"(?:locus_tag=| gene:)(?P<x>[^\s\]]+)"),
                strings.extract(word, r"^(?P<x>(?:ENS[A-Z]*P|[NXYW]P_)\d+)\.\d+$"),
            ),
            "symbol": strings.extract(titles, r"(?: GN=|\[gene=| gene_symbol:)(?P<x>[^\s\]]+)"),
            "organism": strings.extract(titles, r" OX=(?P<x>\d+)"),
            "sequence": sequence,
        }
    )


def _scores(rows: Rows) -> pd.DataFrame:
    table = rows.table
    if (columns := plain.picked(table, 2)) is None:
        plain.refuse_extra_cells(rows, plain.table_width(table))
        filled = plain.filled(table)
        numbers = table.find("scores?") or plain.numeric(table, filled)
        if len(filled) == 2 and len(numbers) != 1:
            numbers = filled[1:]
        if len(numbers) != 1:
            raise table.error(
                "a table of scores needs a column of proteins and one of numbers, "
                "headed `score` if there are more."
            )
        columns = [plain.protein_column(table, numbers), numbers[0]]
    score = rows.numbers(rows[columns[1]], "score", negative=True)
    frame = plain.named_proteins(rows, columns[0])
    return frame.assign(score=score, dropped=strings.reasons(rows.index, {"no score": score.isna()}))


FORMATS = (
    Format("fasta", "FASTA", ("sequences", "proteome"), _fasta, start=r"\s*([;#].*\n\s*)*>", unit="records"),
    Format("table", "a table of expression", ("expression",), _expression),
    Format("table", "a table of scores", ("scores",), _scores),
)
