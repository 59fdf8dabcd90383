"""The figures that compare methods: precision-recall, ROC, jackknife and top-k, a panel for each network."""

import io
import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ppi.analytics import metrics

KINDS = ("pr", "roc", "jackknife", "topk")
FORMATS = ("png", "svg", "pdf")

# Okabe and Ito's colour-blind-safe set, without the yellow that vanishes on white.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
_DASHES = (
    "-",
    (0, (4, 1.5)),
    (0, (1, 1)),
    (0, (4, 1, 1, 1)),
    (0, (8, 2)),
    (0, (4, 1, 1, 1, 1, 1)),
    (0, (2, 3)),
)
_CHANCE: dict[str, Any] = {"color": "0.55", "linewidth": 0.8, "linestyle": (0, (2, 2))}
_PANEL_INCHES = 3.3
_LEGEND_ROWS = 18
_STYLE: dict[Any, Any] = {
    "font.size": 8,
    "axes.titlesize": 9,
    "legend.fontsize": 7,
    "hatch.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    # Names are the user's text, in which a dollar sign is not mathematics.
    "text.parse_math": False,
    # Journals ask for TrueType, and text that stays text can be edited.
    "pdf.fonttype": 42,
    "svg.fonttype": "none",
    "svg.hashsalt": "ppi",
}


class Panel(NamedTuple):
    """Each method's scores and the labels, for the proteins on which one network is judged."""

    scores: Mapping[str, np.ndarray]
    essential: np.ndarray


def _line(place: int) -> dict[str, Any]:
    dashes = _DASHES[place // len(COLOURS) % len(_DASHES)]
    return {"color": COLOURS[place % len(COLOURS)], "linestyle": dashes, "linewidth": 1.2}


def _draw_areas(axes: Axes, kind: str, panel: Panel, places: Sequence[int]) -> list[tuple[Artist, str]]:
    """The three curves, each with its area in the legend."""
    n, positives = len(panel.essential), int(panel.essential.sum())
    curve, area, x_label, y_label, corner = {
        "pr": (metrics.pr_curve, metrics.average_precision, "Recall", "Precision", (1, 1)),
        "roc": (metrics.roc_curve, metrics.auroc, "False positive rate", "True positive rate", (1, 1)),
        "jackknife": (
            metrics.jackknife_curve,
            metrics.jackknife_area,
            "Top-ranked proteins",
            "Essential proteins found",
            (n, positives),
        ),
    }[kind]
    # Steps enclose exactly the average precision; joining the points would flatter a tie.
    drawstyle = "steps-pre" if kind == "pr" else "default"
    entries: list[tuple[Artist, str]] = []
    for place, (name, scores) in zip(places, panel.scores.items(), strict=True):
        [line] = axes.plot(*curve(scores, panel.essential), drawstyle=drawstyle, **_line(place))
        entries.append((line, f"{name} ({area(scores, panel.essential):.3f})"))
    heights, by_chance = ([positives / n] * 2, positives / n) if kind == "pr" else ([0, corner[1]], 0.5)
    [line] = axes.plot([0, corner[0]], heights, **_CHANCE)
    axes.set(xlabel=x_label, ylabel=y_label, xlim=(0, corner[0]), ylim=(0, 1.02 * corner[1]))
    axes.locator_params(nbins=6, integer=kind == "jackknife")
    return [*entries, (line, f"chance ({by_chance:.3f})")]


def _draw_top(axes: Axes, panel: Panel, places: Sequence[int]) -> list[tuple[Artist, str]]:
    """Hits at each cut, as bars while colours and hatching tell them apart. A whisker spans a tie."""
    n = len(panel.essential)
    cuts = [cut for cut in metrics.CUTS if cut <= n] or [n]
    x, width = np.arange(len(cuts)), 0.8 / len(places)
    as_bars = max(places) < 2 * len(COLOURS)
    entries: list[tuple[Artist, str]] = []
    for slot, (place, (name, scores)) in enumerate(zip(places, panel.scores.items(), strict=True)):
        found = [metrics.hits(scores, panel.essential, cut) for cut in cuts]
        middle, colour = x - 0.4 + (slot + 0.5) * width, _line(place)["color"]
        if as_bars:
            hatch = "//////" if place >= len(COLOURS) else None
            bars = axes.bar(middle, found, width, color=colour, hatch=hatch, edgecolor="white", linewidth=0)
            entries.append((bars[0], name))
        else:
            entries.append((axes.plot(middle, found, marker="o", markersize=2, **_line(place))[0], name))
        fewest, most = np.transpose([metrics.hit_range(scores, panel.essential, cut) for cut in cuts])
        tied = fewest < most
        axes.vlines(
            middle[tied], fewest[tied], most[tied], color="0.25" if as_bars else colour, linewidth=0.7
        )
    by_chance = axes.hlines(np.multiply(cuts, panel.essential.mean()), x - 0.45, x + 0.45, **_CHANCE)
    axes.set_xticks(x, [str(cut) for cut in cuts])
    axes.set(xlabel="Top-ranked proteins", ylabel="Essential proteins found", ylim=(0, None))
    return [*entries, (by_chance, "chance")]


def figure(kind: str, panels: Mapping[str, Panel]) -> Figure:
    """One of :data:`KINDS`, with a panel for each title. A method looks the same in every panel."""
    methods = list(dict.fromkeys(name for scores, _ in panels.values() for name in scores))
    # The legend stands beside its panel, where it can hide no curve whatever the data.
    legend_columns = math.ceil((len(methods) + 1) / _LEGEND_ROWS)
    legend_inches = legend_columns * (0.95 + 0.06 * max(map(len, [*methods, "chance"])))
    columns = min(len(panels), 2 if legend_columns == 1 else 1)
    rows = math.ceil(len(panels) / columns)
    heading = {"pr": "Average precision", "roc": "AUROC", "jackknife": "Scaled area"}.get(kind)
    with matplotlib.rc_context(_STYLE):
        size = (columns * (_PANEL_INCHES + legend_inches), rows * 0.95 * _PANEL_INCHES)
        drawing = Figure(figsize=size, layout="constrained")
        for number, (title, given) in enumerate(panels.items(), 1):
            axes, panel = drawing.add_subplot(rows, columns, number), Panel(*given)
            places = [methods.index(name) for name in panel.scores]
            entries = (
                _draw_top(axes, panel, places) if kind == "topk" else _draw_areas(axes, kind, panel, places)
            )
            axes.set_title(title)
            axes.legend(
                *zip(*entries, strict=True),
                title=heading,
                alignment="left",
                ncols=legend_columns,
                loc="upper left",
                bbox_to_anchor=(1.02, 1),
                frameon=False,
            )
    return drawing


def render(drawing: Figure, format: str) -> bytes:
    """A figure in one of :data:`FORMATS`. The same figure gives the same bytes: no date is written."""
    buffer = io.BytesIO()
    undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(format)
    with matplotlib.rc_context(_STYLE):
        drawing.savefig(buffer, format=format, dpi=300, metadata=undated)
    return buffer.getvalue()
