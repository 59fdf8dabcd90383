"""The share of essentials among the proteins that each protein is tied to, above the share among all."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse

from ppi.analytics.ensemble.holdouts import Holdouts
from ppi.analytics.ensemble.profile import Profile
from ppi.analytics.ensemble.vectors import row_maxima

# The group that a kind of link is credited to, and the weight of evidence at which a share counts by half.
_LINKS = {"overlap": ("partners", 0.1), "go": ("go", 0.1), "paralogs": ("sequences", 0.02)}


def spread(profile: Profile, holdouts: Holdouts) -> Iterator[tuple[str, np.ndarray]]:
    """Yield a group of evidence and a feature: proteins by folds, as that fold's model sees it."""

    def over(links: sparse.csr_array, values: np.ndarray) -> np.ndarray:
        links, sums = links.astype(np.float32), np.empty((profile.size, holdouts.count), dtype=np.float32)
        for fold, columns in enumerate(holdouts.column):
            rows = holdouts.members(fold)
            sums[rows] = links[rows] @ values.take(columns, axis=1)
        return sums

    def share(links: sparse.csr_array, doubt: float, copies: Sequence[np.ndarray]) -> np.ndarray:
        return over(links, copies[0]) / (over(links, copies[1]) + doubt)

    copies = holdouts.excess, holdouts.shown
    adjacency = profile.adjacency
    damping = sparse.diags_array(1 / np.sqrt(profile.degree + 1))
    step = sparse.csr_array(damping @ adjacency @ damping, dtype=np.float32)
    yield "partners", over(adjacency, holdouts.excess)
    yield "partners", share(step, 0.2, copies)
    yield "partners", share(step, 0.05, [step @ values for values in copies])
    for name, links in profile.links.items():
        group, doubt = _LINKS[name]
        yield group, share(links, doubt, copies)

    if profile.membership is not None:
        member = profile.membership.astype(np.float32)
        shares = (member.T @ holdouts.excess) / (member.T @ holdouts.shown + 1)
        highest, lowest = np.empty((2, profile.size, holdouts.count), dtype=np.float32)
        for fold, columns in enumerate(holdouts.column):
            rows = holdouts.members(fold)
            highest[rows] = row_maxima(member[rows], shares[:, columns])
            lowest[rows] = -row_maxima(member[rows], -shares[:, columns])
        yield "complexes", highest
        yield "complexes", lowest
        yield "complexes", over(member, shares) / np.maximum(member.sum(axis=1), 1)[:, None]
