import pytest

from ppi.errors import InputError
from ppi.parameters import split_assignments, typed_parameters


def value(statement, assignment):
    return typed_parameters(split_assignments([assignment]), statement)["x"]


@pytest.mark.parametrize(
    ("statement", "text", "expected"),
    [
        ("RETURN $x", "20", 20),
        ("RETURN $x", "-0.5", -0.5),
        ("RETURN $x", "1e-5", 1e-5),
        ("RETURN $x", "true", True),
        ("RETURN $x", '["a", 1]', ["a", 1]),
        ("RETURN $x", '"20"', "20"),
        *(
            ("RETURN $x", text, text)
            for text in ("007", "1e5", "2310009E13", "nan", "NaN", "a=b", "", "9" * 30)
        ),
        ("RETURN $x", "[4Fe-4S] cluster", "[4Fe-4S] cluster"),
        ("MATCH (p {id: $x})", "7157", "7157"),
        ("MATCH (p {network: $x})", "1.10", "1.10"),
        ("MATCH (p) WHERE p.symbol = $x", "true", "true"),
        ("MATCH (p) WHERE $x IN p.aliases", "7157", "7157"),
        ("MATCH (p) WHERE p.id IN $x", "[7157, 1.10]", ["7157", "1.10"]),
        ("MATCH (p) WHERE p.description CONTAINS $x", "60", "60"),
        ("MATCH (p) WHERE p.id =~ $x", "[AB]", "[AB]"),
        ("MATCH (p {id: $xy}) RETURN $x", "3", 3),
        ("MATCH (c:Cluster {network: 'a', id: $x})", "3", 3),
        ("MATCH (c:Cluster) WHERE c.id = $x", "3", 3),
        ("MATCH (c:Cluster)--(p) WHERE p.id = $x", "3", "3"),
        ("WHERE p.bc > $x", "1e5", 100000),
        ("WHERE $x <= p.score", ".5", 0.5),
        ("RETURN 1 LIMIT $x", "007", 7),
        ("WHERE p.code <> $x", "007", "007"),
    ],
)
def test_a_value_takes_the_type_that_its_place_calls_for(statement, text, expected):
    found = value(statement, f"x={text}")
    assert (found, type(found)) == (expected, type(expected))


def test_a_type_can_be_stated():
    assert value("MATCH (n {id: $x})", "x:=7") == 7


@pytest.mark.parametrize("assignments", [["x"], ["=1"], ["x=1", "x=2"], ["x=[a,b]"], ["x:=a"]])
def test_a_malformed_parameter_is_refused(assignments):
    with pytest.raises(InputError, match="--param"):
        typed_parameters(split_assignments(assignments), "RETURN $x")
