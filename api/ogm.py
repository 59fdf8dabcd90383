"""Read-only py2neo objects for notebooks. Needs the extra ``ogm``.

py2neo is no longer maintained, so this is the only module that imports it.
"""

from __future__ import annotations

from typing import Any, NoReturn

from ppi.connecting import connected
from ppi.errors import InputError
from ppi.freshness import current
from ppi.queries.connection import Database, cypher

try:
    import py2neo
    from py2neo import ogm
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'ppi.ogm needs py2neo. In the folder of ppi, run: pip install ".[ogm]"', name=error.name
    ) from error


def _refuse(*arguments: Any, **settings: Any) -> NoReturn:
    raise InputError("The objects of ppi.ogm are read-only. Make changes with ppi.query(..., write=True).")


class _ReadOnlyGraph(py2neo.Graph):
    """Opens every transaction for reading, so that the server itself refuses any change."""

    def auto(self, readonly: bool = True) -> py2neo.Transaction:
        return super().auto(readonly=True)

    def begin(self, readonly: bool = True) -> py2neo.Transaction:
        return super().begin(readonly=True)


class _Match(ogm.ModelMatch):
    def where(self, *predicates: str, **properties: Any) -> _Match:
        """Brackets keep an OR from reaching beyond the network."""
        return super().where(*(f"({predicate})" for predicate in predicates), **properties)


class _Stored(ogm.Model):
    """A node of ours. Any of its properties reads as an attribute or as an item."""

    __primarykey__ = "id"
    id = ogm.Property()
    network = ogm.Property()
    __setattr__ = __delattr__ = _refuse

    @classmethod
    def match(cls, repository: Repository, primary_value: str | None = None) -> ogm.ModelMatch:
        """Those of the repository's network, or the one with that id."""
        # py2neo numbers its parameters afresh in each `where`, so ours have names of their own.
        wanted = {"network": repository.network} | ({} if primary_value is None else {"id": primary_value})
        predicates = [(f"_.{key} = ${key}", {key: value}) for key, value in wanted.items()]
        match = type(f"{cls.__name__}Match", (_Match,), {"_object_class": cls})
        return match(repository.graph, cls.__primarylabel__, predicates)

    def __getitem__(self, key: str) -> Any:
        return self.__node__[key]

    def __getattr__(self, key: str) -> Any:
        if key not in self.__node__:
            raise AttributeError(f"{type(self).__name__} has no property {key!r}")
        return self[key]

    def __hash__(self) -> int:
        return hash((self.network, self.id))

    def _related(self, statement: str, model: type[_Stored]) -> tuple[Any, ...]:
        # py2neo's own Related would also follow relationships to other people's nodes.
        rows = self.__node__.graph.run(cypher(f"outputs/{statement}"), network=self.network, id=self.id)
        return tuple(model.wrap(node) for (node,) in rows)


class Protein(_Stored):
    """A protein. A measure reads by its name, as in ``protein.lbcc``."""

    __primarylabel__ = ("Ppi", "Protein")
    symbol = ogm.Property()
    description = ogm.Property()
    essential = ogm.Property()
    score = ogm.Property()
    rank = ogm.Property()

    @property
    def partners(self) -> tuple[Protein, ...]:
        """The proteins that it interacts with, best rank first."""
        return self._related("partners", Protein)

    @property
    def complexes(self) -> tuple[Complex, ...]:
        """The curated complexes that it belongs to."""
        return self._related("complexes", Complex)


class Complex(_Stored):
    """A curated complex."""

    __primarylabel__ = ("Ppi", "Complex")
    name = ogm.Property()

    @property
    def members(self) -> tuple[Protein, ...]:
        """Its proteins, best rank first."""
        return self._related("members", Protein)


class Repository(ogm.Repository):
    """One network, to be used as a context manager or closed with :meth:`close`."""

    def __init__(self, graph: py2neo.Graph, network: str) -> None:
        self.graph, self.network = graph, network

    save = delete = create = merge = push = _refuse

    def match(self, model: type[_Stored], primary_value: str | None = None) -> ogm.ModelMatch:
        """The network's proteins or complexes, to be narrowed with ``where``, ``order_by`` and ``limit``."""
        return model.match(self, primary_value)

    def close(self) -> None:
        """Close the connection."""
        self.graph.service.connector.close()

    def __enter__(self) -> Repository:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


def connect(name: str, *, db: Database | None = None) -> Repository:
    """Open a loaded network, on the server that the rest of ppi uses.

    Results that an edit has overtaken are computed again first. After that the objects show the nodes as
    they stand, as any Cypher statement does.
    """
    with connected(db) as db:
        current(db, name, lambda snapshot: None)
        address = db.address
    graph = _ReadOnlyGraph(address.uri, name=address.database, auth=(address.username, address.password))
    return Repository(graph, name)
