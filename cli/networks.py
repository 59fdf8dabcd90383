"""``ppi list`` and ``ppi drop``."""

from typing import Annotated

import typer

import ppi
from ppi.cli.options import FormatOption, NetworkName
from ppi.cli.output import print_frame
from ppi.errors import InputError
from ppi.progress import log


def list_networks(format: FormatOption = "table") -> None:
    """List the loaded networks.

    \b
    Example:
      ppi list --format json
    """
    print_frame(ppi.list_networks(), format)


def drop(
    name: NetworkName, yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False
) -> None:
    """Delete a network, after saying what will go.

    \b
    Example:
      ppi drop YDIP --yes
    """
    from ppi.networks import describe_loss

    with ppi.connect() as db:
        log.info("Dropping %s", describe_loss(name, db=db))
        try:
            agreed = yes or typer.confirm("Go on?", err=True)
        except typer.Abort:
            agreed = False
        if not agreed:
            raise InputError(f"Network {name!r} was not dropped. Answer y, or pass --yes.")
        ppi.drop(name, db=db)
    log.info("Dropped %r.", name)
