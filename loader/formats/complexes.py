"""Protein complexes."""

import pandas as pd

from ppi.loader import strings
from ppi.loader.formats import plain
from ppi.loader.formats.declaration import SMALL_MOLECULE, Format
from ppi.loader.rows import Rows

MEMBER_SEPARATOR = r"[\s;,|]+"


def _corum(rows: Rows) -> pd.DataFrame:
    frame = pd.DataFrame(
        {
            "complex": strings.first_filled(rows["complexid"], rows["complexname"]),
            "name": rows["complexname"],
            "organism": rows["organism"],
            "symbol": rows["subunitsgenenames?"],
            "ids": rows["subunitsentrezids?"],
        }
    )
    frame["protein"] = strings.first_filled(rows["subunitsuniprotids?"], frame["symbol"])
    members = strings.explode(frame, ";", "protein", "symbol", "ids")
    for column in ("protein", "symbol", "ids"):
        members[column] = strings.substitute(members[column], "^None$")
    members["protein"] = strings.substitute(members["protein"], r"^([A-Z]\d[A-Z\d]{3,7}\d)-\d+$", r"\1")
    return members.assign(protein=strings.first_filled(members["protein"], members["symbol"]))


def _complex_portal(rows: Rows) -> pd.DataFrame:
    # The expanded list has the members of nested complexes, but older files lack it.
    listed = strings.first_filled(
        rows.given("expandedparticipantlist"), rows["identifiersandstoichiometry.*"]
    )
    frame = pd.DataFrame(
        {
            "complex": rows["complexac"],
            "name": rows["recommendedname"],
            "organism": rows["taxonomyidentifier"],
            "protein": strings.substitute(listed, r"\(\d*\)|-PRO_\d+|[\[\]]"),
        }
    )
    members = strings.explode(frame, "[|,]", "protein")
    name = members["protein"]
    cases = {
        SMALL_MOLECULE: name.str.startswith("CHEBI:"),
        "RNA or nested complex": name.str.contains(r"^(?:URS[\dA-F]{10}|CPX-|EBI-)"),
    }
    isoform_free = strings.substitute(name, r"^([A-Z]\d[A-Z\d]{3,7}\d)-\d+$", r"\1")
    return members.assign(protein=isoform_free, dropped=strings.reasons(members.index, cases))


def _cyc2008(rows: Rows) -> pd.DataFrame:
    name = rows["complex"]
    return pd.DataFrame({"complex": name, "name": name, "protein": rows["orf"], "symbol": rows["name"]})


def _gmt(rows: Rows) -> pd.DataFrame:
    members = rows.spread(2)["value"].rename("protein")
    return pd.DataFrame({"complex": rows[0], "name": rows[0]}).join(members, how="inner")


def _table(rows: Rows) -> pd.DataFrame:
    table = rows.table
    columns = plain.picked(table, 1, 2)
    members = table.find(
        r"(complex)?(members?|subunits?|components?)|(proteins?|genes?|orfs?)(ids?|names?|symbols?)?|symbols?|locus(tag)?"
    )
    names = table.find(r"(complex(es)?|cluster|group|module)(ids?|names?)?") or table.find("id|name")
    if columns is None and not names:
        plain.refuse_interactions(table)
    if columns is None and names and members:
        columns = [names[0], members[0]]
    if columns is None or len(columns) == 1:
        # Only the network can tell whether a column names the complex or one of its members.
        cells = rows.spread().rename(columns={"value": "protein"})
        return cells if columns is None else cells[cells["column"] == columns[0]]
    frame = pd.DataFrame({"complex": rows[columns[0]], "protein": rows[columns[1]]})
    titles = [column for column in table.find("(complex)?name") if column not in columns]
    frame["name"] = rows[titles[0]] if titles and not table.find("genes?|orfs?") else frame["complex"]
    if "columns" not in table.source.settings and columns[1] == plain.table_width(table) - 1:
        frame = frame.drop(columns="protein").join(
            rows.spread(columns[1])["value"].rename("protein"), how="inner"
        )
    members_of = strings.explode(frame, MEMBER_SEPARATOR, "protein")
    return members_of[members_of["protein"] != ""]


FORMATS = (
    Format(
        "corum", "CORUM", ("complexes",), _corum, header=("complexname", "subunits(uniprotids?|genenames?)")
    ),
    Format(
        "complex-portal",
        "Complex Portal",
        ("complexes",),
        _complex_portal,
        header=("complexac", "identifiersandstoichiometry.*"),
    ),
    Format("cyc2008", "CYC2008", ("complexes",), _cyc2008, header=("orf", "name", "complex")),
    Format(
        "gmt",
        "GMT gene sets",
        ("complexes",),
        _gmt,
        row=r"[^\t]+\t(|https?://[^\t]*|(?i:na|none|null))\t[^\t]",
        suffix=".gmt",
        distinctive=False,
    ),
    Format("table", "a table of complexes", ("complexes",), _table),
)
