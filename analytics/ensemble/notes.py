"""What a reader must know to weigh a prediction, in plain sentences."""

from collections.abc import Iterator
from typing import Any

from ppi.analytics.ensemble.model import FEWEST_OF_A_CLASS, Prediction
from ppi.analytics.labels import Labels
from ppi.tables import Tables


def _regime(found: Prediction, labels: Labels) -> str:
    known = int(labels.essential.sum())
    if found.regime == "complete labels":
        return (
            f"Regime: complete labels ({known:,} essential, {labels.usable.sum() - known:,} not). "
            "Each score is a probability from a model that never saw that protein's label "
            f"({found.folds} folds)."
        )
    if found.regime == "no labels":
        why = " Non-essential proteins alone teach it nothing." if labels.kind else ""
        return (
            f"Regime: no labels.{why} The scores rank the proteins and are not probabilities. A few dozen "
            "known essentials (--essential, or ppi label) would improve them."
        )
    why = (
        f" Training needs over {FEWEST_OF_A_CLASS} proteins of each class."
        if labels.kind == "complete"
        else ""
    )
    return (
        f"Regime: few labels ({known:,} known essential).{why} Each known essential was scored with its own "
        "label hidden. The scores rank the proteins and are not probabilities."
    )


def _recovery(found: dict[str, Any] | None) -> str:
    if found is None:
        return "Recovery cannot be measured: it needs essentials from outside the bench rounds, and others."
    low, high = found["difference"]
    verdict = "The list is too short to tell the two apart"
    if found["conclusive"]:
        verdict = f"{'The ensemble' if low > 0 else 'Degree'} finds them better"
    bench = " (bench rounds apart, since a ranking chose them)" if found["bench_results_left_out"] else ""
    return (
        f"Of {found['known']:,} hidden known essentials{bench}, {found['top10']:,} came back in the top "
        f"10% (AUROC {found['auroc']:.2f}); by degree, {found['degree_top10']:,} "
        f"({found['degree_auroc']:.2f}). {verdict}: the 95% interval of the difference in AUROC is "
        f"{low:+.2f} to {high:+.2f}."
    )


def _annotations(found: Prediction, tables: Tables) -> Iterator[str]:
    if tables.annotations is None:
        yield "No GO annotations were loaded. They would help most: add --annotations and --ontology."
        return
    if tables.go_links is None:
        yield "Without --ontology, a GO term does not imply its ancestors, which weakens the GO evidence."
    if uncoded := int((tables.annotations["evidence"] == "").sum()):
        which = "The" if uncoded == len(tables.annotations) else f"{uncoded:,} of the"
        yield (
            f"{which} GO annotations have no evidence codes, so those that record mutant phenotypes could "
            "not be left out. Accuracy on known essentials may overstate accuracy on unstudied proteins."
        )
    source = f"The pretrained GO weights come from {', '.join(found.taught_by)}."
    if found.left_out is None:
        yield source
    elif tables.taxon is None:
        yield (
            f"{source} The taxon is unknown, so those of {found.left_out}, whose annotations are most "
            "alike, were left out in case they are this organism's own. Load with --taxon to settle it."
        )
    else:
        yield f"{source} Those of {found.left_out}, this network's own organism, were left out."


def about(found: Prediction, tables: Tables) -> tuple[str, ...]:
    """The regime, how well known essentials were recovered, and the caveats of the inputs."""
    recovered = [_recovery(found.recovery)] if found.regime == "few labels" else []
    return (_regime(found, Labels.of(tables)), *recovered, *_annotations(found, tables))
