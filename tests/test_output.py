import csv
import io
import json
from datetime import date, datetime

import numpy as np
import pandas as pd
import pytest

from ppi.cli.output import print_frame, print_rows
from ppi.safe_text import for_spreadsheet


@pytest.fixture
def printed(capsys):
    def run(columns, rows, format):
        print_rows(columns, rows, format)
        return capsys.readouterr().out

    return run


def test_a_table_aligns_text_left_and_numbers_on_their_points(printed):
    rows = [["酵母", 0.5, 7, ["a", "b"]], ["YAL001C", 12.3456789, 1200, None], ["x", 0.0312, None, []]]
    assert printed(["id", "score", "rank", "tags"], rows, "table").splitlines() == [
        "id         score  rank  tags",
        "-------  -------  ----  ----",
        "酵母      0.5000     7  a, b",
        "YAL001C  12.3457  1200",
        "x         0.0312",
    ]


def test_a_table_never_rounds_a_small_number_to_zero(printed):
    rows = [[100.0]] * 1500 + [[0.00042], [1e-30], [3e40]]
    assert printed(["p"], rows, "table").split()[-3:] == ["0.00042", "1e-30", "3e+40"]


def test_control_characters_do_not_reach_a_terminal(printed, monkeypatch):
    text = "a\x1b[2J\n\x9b\u202eb"
    assert printed(["x"], [[text]], "table").splitlines()[2] == r"a\x1b[2J\n\x9b\u202eb"
    assert printed(["x"], [[text]], "json").isascii()
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    assert printed(["x"], [[text]], "tsv") == "x\n" + r"a\x1b[2J\n\x9b\u202eb" + "\n"


@pytest.mark.parametrize(("format", "delimiter"), [("csv", ","), ("tsv", "\t")])
def test_delimited_text_reads_back_exactly(printed, format, delimiter):
    row = ['a,"b"', "tab\there", "line\nbreak", "cr\r=1+1", "β", 0.1 + 0.2, -3, None, True, ["x", 1]]
    text = printed(list("abcdefghij"), [row], format)
    [_, cells] = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
    assert cells == [*row[:5], "0.30000000000000004", "-3", "", "true", '["x", 1]']


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-2+3", "@SUM(A1)", "  =1", "\t1", "\r1"])
def test_text_never_becomes_a_formula(printed, text):
    rows = list(csv.reader(io.StringIO(printed([text], [[text]], "csv"), newline="")))
    assert rows == [[f"'{text}"], [f"'{text}"]]


@pytest.mark.parametrize("text", ["-1", "+2.5e-3", "-", "a=b", "HLA-A", ""])
def test_other_text_is_untouched(text):
    assert for_spreadsheet(text) == text


def test_json_is_strict_whatever_the_values(capsys):
    frame = pd.DataFrame(
        {
            "x": [np.nan, np.inf, -np.inf],
            "n": pd.array([1, None, 2**60], "Int64"),
            "list": [np.array([1.5, np.nan]), [np.int32(2), np.bool_(True)], {"k": np.float32(0.5)}],
            "when": [date(2020, 1, 2), datetime(2020, 1, 2, 3), pd.NaT],
        }
    )
    print_frame(frame, "json")
    assert json.loads(capsys.readouterr().out, parse_constant=pytest.fail) == [
        {"x": None, "n": 1, "list": [1.5, None], "when": "2020-01-02"},
        {"x": "Infinity", "n": None, "list": [2, True], "when": "2020-01-02T03:00:00"},
        {"x": "-Infinity", "n": 2**60, "list": {"k": 0.5}, "when": None},
    ]


def test_no_rows(printed):
    assert [printed(["a"], [], format) for format in ("json", "csv", "table")] == ["[]\n", "a\n", "a\n-\n"]


@pytest.mark.parametrize("format", ["table", "tsv", "csv", "json"])
def test_rows_are_printed_before_the_last_is_read(capsys, format):
    def rows():
        yield from ([number] for number in range(3000))
        assert "2999" in capsys.readouterr().out
        yield ["last"]

    print_rows(["n"], rows(), format)
    assert "last" in capsys.readouterr().out
