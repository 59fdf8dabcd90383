"""How many hits a ranking promises for a plate, where the labels allow a promise."""

from dataclasses import dataclass

import numpy as np

from ppi.analytics import plates
from ppi.analytics.labels import Labels
from ppi.analytics.ranking import ranks
from ppi.snapshot import Snapshot

FEWEST_PER_CLASS = 10
FEWEST_WELLS = 12
# An earlier plate speaks for a new one only if their median ranks are within this factor of each other.
SIMILAR_DEPTH = 4
_UNLISTED = (
    "the essential list is complete, so these unlisted proteins already count as not essential. They are "
    "the likeliest for that screen to have missed. If the list is not a genome-wide screen, load it with "
    "--labels partial"
)


@dataclass(frozen=True)
class Expectation:
    """A 95% range of hits, or None, and the reason for either."""

    hits: tuple[int, int] | None
    reason: str

    def sentence(self, size: int) -> str:
        """What to tell the user."""
        if self.hits is None:
            return f"No expected number of hits: {self.reason}."
        return f"Expected hits: {self.hits[0]} to {self.hits[1]} of {size} (95% range), {self.reason}."


def _from_rounds(snapshot: Snapshot, method: str, plate_ranks: np.ndarray) -> Expectation | None:
    for bench in reversed(snapshot.properties.get("rounds", [])):
        hits, misses, then = len(bench["essential"]), len(bench["nonessential"]), bench.get("ranks")
        # A round that lists only hits, or only misses, may be half of a plate.
        if bench.get("method") != method or not (then and hits and misses) or hits + misses < FEWEST_WELLS:
            continue
        if 1 / SIMILAR_DEPTH <= np.median(plate_ranks) / np.median(list(then.values())) <= SIMILAR_DEPTH:
            return Expectation(
                plates.hits_by_precedent(len(plate_ranks), hits, misses),
                f"from round {bench['round']}, which had {hits} in {hits + misses}, allowing for later "
                "plates to yield fewer",
            )
    return None


def _obstacle(snapshot: Snapshot, method: str, labels: Labels) -> str | None:
    """Why the labels cannot turn a score into a hit rate."""
    positives = labels.essential.sum()
    if labels.kind is None:
        return "the network has no labels. After a first plate, `ppi label` gives a basis"
    if labels.kind == "partial":
        return (
            "a partial list does not tell how common essential proteins are, and no earlier round of "
            "`ppi label` has both hits and misses at similar ranks"
        )
    if min(positives, labels.usable.sum() - positives) < FEWEST_PER_CLASS:
        return f"fewer than {FEWEST_PER_CLASS} proteins have one of the two labels"
    if labels.usable.mean() < 0.5:
        return "under half of the proteins are labelled, so their hit rate may not hold for the others"
    if snapshot.records[method]["parameters"].get("in_sample"):
        return f"the stored {method} was fitted on its own labels"
    return None


def expect(snapshot: Snapshot, method: str, plate: np.ndarray, *, hindsight: bool = False) -> Expectation:
    """What the stored ``method`` leads one to expect of the proteins at the positions ``plate``.

    Proteins that a complete list counts as not essential are promised no hits on the strength of their
    scores. With ``hindsight``, once they are tested, what the scores said is still worth checking.
    """
    labels, scores = Labels.of(snapshot.tables("labels")), snapshot.result(method).values
    unlisted = labels.kind == "complete" and (labels.usable & ~labels.tested)[plate].mean() > 0.5
    obstacle = _UNLISTED if unlisted and not hindsight else _obstacle(snapshot, method, labels)
    if (obstacle or unlisted) and (precedent := _from_rounds(snapshot, method, ranks(scores)[plate])):
        return precedent
    if obstacle:
        return Expectation(None, obstacle)
    return Expectation(
        plates.hits_by_calibration(scores[plate], scores[labels.usable], labels.essential[labels.usable]),
        "if these are essential as often as labelled proteins with the same scores"
        + (". Fewer are likely, since the complete list counted them as not essential" if unlisted else ""),
    )
