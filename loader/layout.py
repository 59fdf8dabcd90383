"""Finding the separator, the title rows and the header from the first lines of a table."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

WHITESPACE = " "
COMMENT_MARKS = ("#", "!", "//")
MISSING = ("", "-", "na", "n/a", "nan", "null", "none", "#n/a")
NUMBER = r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?"

_HEADER_WORDS = frozenset(
    """accession accessions alias aliases annotation annotations bait baits candidate candidates class column
    combined compartment compartments complex complexes confidence count counts description edge edges ensembl
    entrez entry essential essentiality essentials evidence expression feature first from gene geneid genename
    genes genesymbol group hgnc hits id identifier identifiers ids index interaction interactions interactor
    interactors known label labels left list localisation localization location locations loci locus member
    members name names ncbi network node nodes nonessential number official orf orfs organism organisms
    ortholog orthologs orthologue orthologues partner partners preferred prey preys probability protein
    proteinid proteins right sample score scores second source species standard status string subunit subunits
    symbol symbols synonym synonyms systematic target targets term terms type uniprot uniprotkb value vertex
    weight""".split()  # noqa: SIM905
)
# No heading by themselves: accA, tagA and `to` are genes.
_QUALIFIERS = frozenset("a b u v x y of in the to go one two non acc tag ref yeast human".split())  # noqa: SIM905
_TITLE_WORDS = _HEADER_WORDS | {"report", "table", "data", "export", "exported", "results", "supplementary"}


@dataclass(frozen=True)
class Line:
    """One of the first rows, with its cells trimmed and without the empty ones at its end."""

    number: int
    cells: list[str]

    @property
    def is_comment(self) -> bool:
        return self.cells[0].startswith(COMMENT_MARKS)

    @cached_property
    def keys(self) -> str:
        """The cells as they would be compared with names of columns, one a line."""
        return re.sub(r"[^\w\n]|_", "", "\n".join(self.cells[:100])[:20_000].lower())

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def key(name: str) -> str:
    """A column's name without case, spaces or punctuation."""
    return re.sub(r"[\W_]", "", name.lower())


def is_number(cell: str) -> bool:
    """Whether a cell is a number, with a decimal point or a decimal comma."""
    return re.fullmatch(NUMBER, cell) is not None


def mostly_numbers(cells: Sequence[str]) -> bool:
    """Whether over half of the cells that hold anything are numbers."""
    given = [cell for cell in cells if cell.lower() not in MISSING]
    return 2 * sum(map(is_number, given)) > len(given)


def shape(name: str) -> str:
    """The pattern of a name, which identifiers of one kind share: YAL001C gives AAA999A."""
    return re.sub(r"\d", "9", re.sub(r"[^\W\d_]", "A", name))


def _words(cell: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", cell)]


def _stem(cell: str) -> str:
    """Without a final number or letter: gene1, geneA and gene_b give gene."""
    return re.sub(r"[\W_]*(\d[\d.]*|(?<![A-Z])[A-Z]|(?<=[\W_])[a-z])$", "", cell[-100:]).lower()


def _is_heading(cell: str) -> bool:
    """Made of the words that people name columns with."""
    if re.fullmatch(r"prot[ab12]|(interactor|protein|gene|node)[ab]", key(cell)):
        return True
    words = set(_words(cell.partition("(")[0]))
    known = words & _HEADER_WORDS
    return bool(known) and (words <= known | _QUALIFIERS or " " in cell)


def find_separator(lines: Sequence[str]) -> str:
    """The separator that most lines hold. A tab if there is none, which leaves one column."""
    if hint := re.fullmatch(r'"?sep=(.)"?\s*', lines[0]):
        return hint[1]
    data = [line for line in lines if not line.startswith(COMMENT_MARKS)] or list(lines)
    # Quoted text and decimal commas between spaces say nothing about the separator.
    data = [re.sub(r'"[^"]*"|(?<=[^\s,] )\d+,\d+(?=\s|$)', "x", line[:400]) for line in data]

    def usual(pattern: str) -> bool:
        return 2 * sum(re.search(pattern, line) is not None for line in data) >= len(data)

    tabbed = [index for index, line in enumerate(data) if re.search(r"\S *\t", line)]
    simple = tabbed and all(data[index].split() == data[index].strip().split("\t") for index in tabbed)
    if simple and any("\t" not in line and " " in line.strip() for line in data[tabbed[0] :]):
        return WHITESPACE
    if usual(r"\S *\t+ *\S") or usual(r"^\t"):
        return "\t"
    marks = [mark for mark in ";,|" if usual(re.escape(mark))]
    if "|" in marks and usual(r"\|[^\s|]+ +[^\s|]"):
        marks.remove("|")
    if marks:
        first = Counter(found[0] for line in data if (found := re.search(f"[{''.join(marks)}]", line)))
        return first.most_common(1)[0][0]
    if usual(r"\S +\S") and not (len(data) == 2 and " " not in data[1].strip()):
        return WHITESPACE
    # Rows of unequal length, most of which hold one name.
    return next((mark for mark in ",;" if any(re.search(rf"\S{mark}\S", line) for line in data[1:])), "\t")


def _is_header(line: Line, below: Sequence[Line], recurs: Callable[[str], bool]) -> bool:
    body = [row for row in below[:60] if row.cells != line.cells]
    columns = [
        (cell, [row.cells[i] for row in body if i < len(row.cells) and row.cells[i]])
        for i, cell in enumerate(line.cells[:20])
    ]
    if not columns[0][0] and columns[0][1] and len(columns[0][1]) == len(body):
        return True  # The empty corner of a matrix.
    columns = [(cell, under) for cell, under in columns if cell]
    stems = {_stem(cell) for row in body for cell in row.cells[:3] if _stem(cell) != cell.lower()}

    def is_heading(cell: str, under: list[str]) -> bool:
        # gene1 is a name where gene2 stands below it, and "essential" is a status above "nonessential".
        suffixed = _stem(cell) != cell.lower()
        if not _is_heading(cell) or (suffixed and _stem(cell) in stems):
            return False
        if suffixed and len(_stem(cell)) < 4:  # ID1 and ORF2 may be genes, unless they come as a pair.
            return sum(_stem(other) == _stem(cell) for other in line.cells) > 1 and not recurs(cell)
        return len(columns) == 1 or not (cell in under and cell != columns[0][0])

    def is_data(cell: str, under: list[str]) -> bool:
        coded = re.search(r"\d", cell) or cell.isupper()
        return cell in under or cell.lower() in MISSING or bool(coded and shape(cell) in map(shape, under))

    headings = [is_heading(*column) for column in columns]
    over_numbers = [
        mostly_numbers(under) and not is_number(cell) and cell.lower() not in MISSING
        for cell, under in columns
    ]
    others = [column for column, heading in zip(columns, headings, strict=True) if not heading]
    if any(heading and over for heading, over in zip(headings, over_numbers, strict=True)):
        return True
    if sum(over_numbers) > 1 and not any(is_number(cell) for cell, _ in columns):
        return True
    numbered = len(columns) > 2 and all(is_number(cell) for cell, _ in others)
    if numbered and headings[0] and " " not in columns[0][0]:
        return True  # A matrix whose samples are numbered.
    first = columns[0][0] if columns else ""
    if [cell.lower() for cell, _ in columns] in (["a", "b"], ["u", "v"], ["x", "y"]):
        return len(body) > 1 and all(len(cell) > 2 for _, under in columns for cell in under)
    if any(is_data(*column) for column in others) or (
        not any(headings[:1]) and re.search(r"\d", first) and len(first) < 12
    ):
        return False
    if any(headings) or (any(over_numbers[1:]) and not recurs(first)):
        return True
    # Plain words above systematic identifiers.
    words = all(re.fullmatch(r"[^\W\d][a-zà-ÿ]{3,}([ _]?\w)?", cell) for cell in line.filled)
    systematic = len(body) > 2 and all(re.search(r"\d{3}", row.filled[0]) for row in body)
    return words and systematic and not recurs(first)


def _starts_like_data(line: Line, below: Sequence[Line]) -> bool:
    pattern = shape(line.filled[0])
    return "9" in pattern and any(pattern == shape(row.filled[0]) for row in below)


def _is_title(line: Line, below: Sequence[Line], width: int, separator: str) -> bool:
    first, count = line.filled[0], len(line.filled)
    if first.startswith("sep=") or (first.endswith(":") and not below[-1].filled[0].endswith(":")):
        return True
    worded = any(cell.isalpha() and cell.lower() in _TITLE_WORDS for cell in " ".join(line.filled).split())
    set_apart = below[0].number > line.number + 1
    if count == 1:
        spaced = " " in first and sum(" " in row.filled[0] for row in below) * 2 <= len(below)
        like_data = any(shape(first) == shape(row.filled[0]) for row in below)
        if width == 1:
            return spaced and (set_apart or not worded) and not re.search(r"\(\d+\)$", first)
        return worded or ((spaced or set_apart) and not like_data)
    if separator != WHITESPACE or not worded or (count == width and not set_apart):
        return False
    above_row_names = count == width - 1 and all(row.cells[0].isdigit() for row in below)
    return not (above_row_names or _starts_like_data(line, below))


def find_header(
    lines: Sequence[Line], separator: str, wanted: bool | None, recurs: Callable[[str], bool]
) -> tuple[Line | None, int]:
    """The header, if any, and the number of the first line that may hold data.

    Args:
        wanted: the user's own word on whether there is a header.
        recurs: whether a cell's text occurs again in the file, as a protein's name does.
    """
    data = [line for line in lines if not line.is_comment]
    if not data:
        return None, lines[-1].number + 1
    width = Counter(len(line.filled) for line in data[len(data) // 2 :]).most_common(1)[0][0]
    start = 0
    while wanted is not False and start < min(30, len(data) - 1):
        if not _is_title(data[start], data[start + 1 :], width, separator):
            break
        start += 1
    first, below = data[start], data[start + 1 :]
    if wanted is False:
        return None, first.number
    # A row of group names or of export details may stand above the header proper.
    worded = below and sum(map(_is_heading, below[0].filled)) * 2 > len(below[0].filled)
    if len(below) > 1 and (worded or (len(first.filled) < width and _is_heading(below[0].filled[0]))):
        above = below[0].cells != first.cells and not _starts_like_data(first, below)
        if above and _is_header(below[0], below[1:], recurs):
            return below[0], below[0].number + 1
    if _is_header(first, below, recurs):
        return first, first.number + 1
    for comment in [line for line in lines if line.number < first.number and line.is_comment][-1:]:
        cells = [comment.cells[0].lstrip("#!/ "), *comment.cells[1:]]
        cells = cells[1:] if separator == WHITESPACE and not cells[0] else cells
        fits = len(cells) == max(len(line.cells) for line in data) and ":" not in cells[0]
        if fits and (wanted or any(map(_is_heading, cells))):
            return Line(comment.number, cells), first.number
    return (first, first.number + 1) if wanted else (None, first.number)
