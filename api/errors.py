"""The errors that a user can act on. Each message names the cause and the remedy."""


class PpiError(Exception):
    """A failure that the command line shows as one message, without a traceback."""


class InputError(PpiError):
    """A file, a table, a name or a setting cannot be used."""


class DatabaseError(PpiError):
    """Neo4j cannot be fetched, started or reached, or it refused a statement."""
