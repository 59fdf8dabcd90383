"""Everything that one load needs, from options or from a study file."""

from __future__ import annotations

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ppi.errors import InputError
from ppi.loader.formats.declaration import OPTIONAL
from ppi.loader.formats.string import CHANNELS
from ppi.loader.source import Source, as_source
from ppi.tables import LabelKind

ROLES = (
    *("interactions", "aliases", "proteome", "ontology", "annotations", "complexes"),
    *("orthologs", "locations", "expression", "sequences", "essential", "nonessential"),
)
_SINGLE = ("interactions", "ontology", "expression")
OPTIONS = ("name", "taxon", "labels", "min_confidence", "drop_channels", "keep")
LARGEST_STUDY = 10**6


@dataclass(frozen=True)
class Study:
    """The inputs and the options of a load.

    Attributes:
        dataset: the name of the public data set that it is, if any.
        w_network: keep only DENCI's -W network.
    """

    sources: tuple[Source, ...] = ()
    name: str | None = None
    taxon: int | None = None
    labels: LabelKind | None = None
    min_confidence: float | None = None
    drop_channels: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()
    dataset: str | None = None
    w_network: bool = False
    path: Path | None = field(default=None, compare=False)

    @property
    def kept_reasons(self) -> frozenset[str]:
        """The reasons for dropping a row that ``keep`` overrules."""
        return frozenset(OPTIONAL[kind] for kind in self.keep)

    def updated(self, given: Mapping[str, Any], folder: Path = Path()) -> Study:
        """With these options and inputs in place of its own. None leaves one as it is."""
        sources, options = list(self.sources), {}
        for key, value in given.items():
            key = key.replace("-", "_")
            key = "drop_channels" if key == "drop_channel" else key
            if key not in ROLES + OPTIONS:
                raise InputError(f"There is no key {key!r}. The keys are: {', '.join(OPTIONS + ROLES)}.")
            if value is None:
                continue
            if key in OPTIONS:
                options[key] = _checked(key, value)
            else:
                sources = [source for source in sources if source.role != key] + _sources(key, value, folder)
        return replace(
            self, sources=tuple(sorted(sources, key=lambda source: ROLES.index(source.role))), **options
        )

    def with_settings(self, settings: Mapping[str, Any]) -> Study:
        """With per-file settings whose keys read ``orthologs.columns``, or ``orthologs.2.columns``."""
        sources = list(self.sources)
        for address, value in settings.items():
            role, *number, key = address.split(".") if "." in address else ("", address)
            files = [at for at, source in enumerate(sources) if source.role == role]
            chosen = [at for count, at in enumerate(files, 1) if number in ([], [str(count)])]
            if not chosen:
                raise InputError(
                    f"--set {address} names no input of this load. Write ROLE.SETTING=VALUE, such as "
                    "orthologs.columns=2,4, or orthologs.2.columns=2,4 for the second of several files."
                )
            for at in chosen:
                sources[at] = replace(sources[at], settings={**sources[at].settings, key: value})
        return replace(self, sources=tuple(sources))

    def options(self) -> dict[str, Any]:
        """The options that were given, as plain data."""
        values = {key: getattr(self, key) for key in ("dataset", *OPTIONS[1:])}
        return {
            key: list(v) if isinstance(v, tuple) else v for key, v in values.items() if v not in (None, ())
        }


def _sources(role: str, value: Any, folder: Path) -> list[Source]:
    """A list is several files, unless it is a list of names or of rows."""
    several = isinstance(value, list | tuple) and not any(isinstance(item, list | tuple) for item in value)
    if several and role in ("essential", "nonessential", "proteome") and folder == Path():
        several = not value or any(not isinstance(item, str) or Path(item[:250]).is_file() for item in value)
    sources = [as_source(role, item, folder) for item in (value if several else [value])]
    if role in _SINGLE and len(sources) > 1:
        raise InputError(f"Give one file of {role}, not {len(sources)}.")
    return sources


def _checked(key: str, value: Any) -> Any:
    option = "--" + key.replace("_", "-").replace("channels", "channel")
    if key in ("drop_channels", "keep"):
        allowed = CHANNELS if key == "drop_channels" else OPTIONAL
        values = list(value) if isinstance(value, list | tuple | set) else [value]
        if unknown := [item for item in values if not isinstance(item, str) or item not in allowed]:
            raise InputError(f"{option} cannot be {unknown[0]!r}. Choose from: {', '.join(allowed)}.")
        return tuple(sorted(set(values)))
    if key == "taxon" and str(value).isdecimal() and len(str(value)) < 10:
        value = int(value)
    valid, wanted = {
        "name": (isinstance(value, str), "text"),
        "taxon": (type(value) is int and 0 < value < 10**9, "an NCBI taxon id, such as 9606"),
        "labels": (value in ("complete", "partial"), "complete or partial"),
        "min_confidence": (
            isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value <= 1,
            "a number from 0 to 1 (STRING's 700 is 0.7)",
        ),
    }[key]
    if not valid:
        raise InputError(f"{option} must be {wanted}, not {value!r}.")
    return value


def is_study(source: Any) -> bool:
    """Whether the first argument of a load is a study file."""
    return isinstance(source, str | Path) and str(source).lower().endswith(".toml")


def read_study(path: str | Path) -> Study:
    """Read a study file, whose paths are relative to itself.

    Unless it gives a name, the network takes the file's, or for ``study.toml`` the folder's.
    """
    path = Path(path).expanduser()
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_STUDY + 1)
        if len(content) > LARGEST_STUDY:
            raise InputError("It is over the limit of 1 MB for a study file.")
        given = tomllib.loads(content.decode("utf-8-sig"))
        folder = path.absolute().parent
        return Study(name=folder.name if path.stem == "study" else path.stem, path=path).updated(
            given, folder
        )
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Check the path.") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: this is not TOML in UTF-8: {error}. Correct the file.") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
