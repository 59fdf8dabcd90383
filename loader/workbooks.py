"""A sheet of an Excel workbook as tab-separated text, with a line for each row."""

import csv
import io
import re
from typing import IO

from ppi.loader.source import Source

_NOTES = re.compile(r"notes?|read ?me|about|info(rmation)?|legend|description|metadata|contents", re.I)


def sheet_as_text(stream: IO[bytes], source: Source) -> tuple[str, bytes]:
    """The name and the text of the sheet that was asked for, or of the only one that holds data."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with CalamineWorkbook.from_filelike(stream) as workbook:
            names = workbook.sheet_names
            if (wanted := source.settings.get("sheet")) is None:
                candidates = [name for name in names if not _NOTES.fullmatch(name)] or names
            else:
                numbered = [name for number, name in enumerate(names, 1) if str(number) == str(wanted)]
                candidates = [str(wanted)] if str(wanted) in names else numbered
            sheets = [workbook.get_sheet_by_name(name, load_merged_cells=False) for name in candidates]
            sheets = [sheet for sheet in sheets if sheet.height]
            if len(sheets) != 1:
                raise source.error(
                    f"the workbook has the sheets {', '.join(map(repr, names))}. "
                    f"Choose one that holds data with {source.remedy('sheet', 'NAME')}."
                )
            rows = sheets[0].to_python()
    except CalamineError as error:
        raise source.error(f"the workbook cannot be read ({error}). Save or download it again.") from error
    text = io.StringIO()
    text.write("\n" * (sheets[0].start or (0, 0))[0])
    # Excel holds every number as a float, and the gene id 7157 must not become 7157.0.
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(
        [int(cell) if type(cell) is float and cell.is_integer() else cell for cell in row] for row in rows
    )
    return sheets[0].name, text.getvalue().encode()
