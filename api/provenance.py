"""Where a result came from, and the commands that make it again. Nothing here names a folder."""

import platform
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import PureWindowsPath
from typing import Any

from ppi.demonstration import DEMO_NETWORK
from ppi.judging import BASELINE
from ppi.loader.datasets import dataset_study
from ppi.loading import audit_lines
from ppi.measures import MEASURES
from ppi.measures.declaration import Measure, Settings
from ppi.snapshot import Snapshot
from ppi.storing import RESERVED_PREFIX

_LIBRARIES = ("numpy", "scipy", "pandas", "scikit-learn", "numba")


@dataclass(frozen=True)
class Provenance:
    """What a methods section needs.

    Attributes:
        others: the stored measures and degree, except for the method and its features.
        papers: the two methods from which the toolkit starts.
        sources: each input's role, file, sha256 and credit, and its account in the audit.
        audit: the audit in the words that the load printed.
        record: the method's stored record, with its parameters and date.
        rounds: how many rounds of bench results were added after the load.
        edited: the counts of proteins or interactions are no longer those of the load.
    """

    measure: Measure
    features: list[Measure]
    others: list[Measure]
    papers: list[Measure]
    record: dict[str, Any]
    network: dict[str, Any]
    sources: list[dict[str, Any]]
    audit: list[str]
    rounds: int
    edited: bool
    versions: dict[str, str]
    commands: list[str]


def _file_name(source: dict[str, Any]) -> str:
    # This kind of path takes either slash as a separator, and the load may have run on another system.
    return PureWindowsPath(source["path"]).name if source["path"] else f"{source['role']}.tsv"


def _typed(value: Any) -> str:
    if isinstance(value, list):
        return ",".join(map(str, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def _options(values: dict[str, Any]) -> Iterator[str]:
    for key, value in values.items():
        option = "--" + {"drop_channels": "drop-channel"}.get(key, key.replace("_", "-"))
        if value is True:
            yield option
        else:
            repeats = value if isinstance(value, list) and key != "coefficients" else [value]
            yield from (f"{option} {shlex.quote(_typed(each))}" for each in repeats)


def _command(verb: str, name: str, options: dict[str, Any]) -> str:
    if name.startswith("-"):
        return " ".join(["ppi", verb, *_options(options), "--", shlex.quote(name)])
    return " ".join(["ppi", verb, shlex.quote(name), *_options(options)])


def _load_command(name: str, sources: list[dict[str, Any]], settings: dict[str, Any]) -> str:
    built_in = dataset_study(settings["dataset"]).sources if "dataset" in settings else ()
    parts = [" ".join(["ppi load", *_options({"name": name, **settings})])]
    for role in dict.fromkeys(source["role"] for source in sources):
        files = [source for source in sources if source["role"] == role]
        defaults = [source.settings for source in built_in if source.role == role]
        for number, source in enumerate(files, 1):
            address = role if len(files) == 1 else f"{role}.{number}"
            given = defaults[number - 1] if "address" in source and number <= len(defaults) else {}
            changed = {key: value for key, value in source["settings"].items() if value != given.get(key)}
            words = list(
                _options({"set": [f"{address}.{key}={_typed(value)}" for key, value in changed.items()]})
            )
            if "address" not in source:
                file = _file_name(source)
                file = shlex.quote(f"./{file}" if file.startswith("-") else file)
                words.insert(0, file if role == "interactions" else f"--{role} {file}")
            parts += [" ".join(words)] if words else []
    return " \\\n    ".join(parts)


def _label_commands(name: str, rounds: list[dict[str, Any]]) -> Iterator[str]:
    for number, bench in enumerate(rounds, 1):
        files = {key: f"round{number}-{key}.txt" for key in ("essential", "nonessential") if bench[key]}
        yield from (f"printf '%s\\n' {shlex.join(bench[key])} > {file}" for key, file in files.items())
        yield _command("label", name, files)


def _score_commands(snapshot: Snapshot, method: str) -> Iterator[str]:
    """One command for each set of options. The report's own method runs last, and gives the ranking."""
    features = {feature for record in snapshot.records.values() for feature in record["features"]}
    defaults: dict[str, Any] = vars(Settings()) | {"train": []}
    groups: dict[str, tuple[list[str], dict[str, Any]]] = {}
    for name in dict.fromkeys([method, *(name for name in snapshot.records if name not in features)]):
        record = snapshot.records[name]
        options = {key: value for key, value in record["parameters"].items() if value != defaults[key]}
        options["seed"] = record["seed"]
        groups.setdefault(repr(sorted(options.items())), ([], options))[0].append(name)
    for names, options in reversed(groups.values()):
        yield _command("score", snapshot.name, {"method": names, **options})


def _commands(snapshot: Snapshot, method: str) -> Iterator[str]:
    name, network = snapshot.name, snapshot.properties
    if name == DEMO_NETWORK:
        yield f"ppi demo --seed {snapshot.records[method]['seed']}"
    elif name.startswith(RESERVED_PREFIX):
        yield "ppi reproduce"
    elif network.get("sources"):
        yield _load_command(name, network["sources"], network["load_settings"])
    yield from _label_commands(name, network.get("rounds", []))
    yield from _score_commands(snapshot, method)
    yield _command("report", name, {"method": method, "output": "report.html"})


def provenance(snapshot: Snapshot, method: str) -> Provenance:
    """The provenance of a stored result."""
    network, record = snapshot.properties, snapshot.records[method]
    sources, audit = network.get("sources", []), network.get("audit")
    lines = audit_lines(audit) if audit else []
    for source in sources:
        if source["path"]:
            lines = [line.replace(source["path"], _file_name(source)) for line in lines]
    tables = snapshot.tables()
    sizes = {"proteins": len(tables.proteins), "interactions": len(tables.interactions)}
    compared = dict.fromkeys([*snapshot.records, BASELINE])
    return Provenance(
        measure=MEASURES[method],
        features=[MEASURES[name] for name in record["features"]],
        others=[MEASURES[name] for name in compared if name not in (method, *record["features"])],
        papers=[MEASURES["cotb"], MEASURES["denci"]],
        record=record,
        network={key: network.get(key) for key in ("taxon", "label_kind", "loaded_at")},
        sources=[
            {**account, "sha256": source["sha256"], "credit": source.get("credit")}
            for source, account in zip(sources, audit["files"] if audit else [], strict=True)
        ],
        audit=lines,
        rounds=len(network.get("rounds", [])),
        edited=any(audit["network"][key] != size for key, size in sizes.items()) if audit else False,
        versions={
            "ppi": record["version"],
            "Neo4j": snapshot.db.driver.get_server_info().agent.removeprefix("Neo4j/"),
            "Python": platform.python_version(),
            **{library: version(library) for library in _LIBRARIES},
        },
        commands=list(_commands(snapshot, method)),
    )
