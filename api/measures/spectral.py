"""Measures from the linear algebra of the whole network."""

from ppi import analytics
from ppi.measures.declaration import Measure
from ppi.measures.weights import DENCI_PAPER, weighted_adjacency

MEASURES = (
    Measure(
        "ec",
        "Eigenvector centrality: the leading eigenvector of the adjacency matrix A, of length 1. It is 0 "
        "outside the leading component; tied components share it as power iteration from all ones would.",
        "Bonacich 1987",
        lambda run: analytics.spectral.eigenvector(run.adjacency()),
    ),
    Measure(
        "sc",
        "Subgraph centrality: the natural logarithm of exp(A)[v,v], a count of closed walks; 0 if isolated.",
        "Estrada and Rodríguez-Velázquez 2005",
        lambda run: analytics.subgraph.log_subgraph(run.adjacency()),
    ),
    Measure(
        "ic",
        "Information centrality: in a component of c proteins, c / the sum of effective resistances to the "
        "others, times (c-1)/(n-1); 0 if isolated.",
        "Stephenson and Zelen 1989",
        lambda run: analytics.information.information(run.adjacency()),
    ),
    Measure(
        "pagerank",
        "PageRank with damping 0.85; an isolated protein's rank is spread over all proteins.",
        "Brin and Page 1998",
        lambda run: analytics.spectral.pagerank(run.adjacency()),
    ),
    Measure(
        "ecw",
        "ec on the matrix of weights.",
        DENCI_PAPER,
        lambda run: analytics.spectral.eigenvector(weighted_adjacency(run)),
        needs=("weights",),
    ),
    Measure(
        "scw",
        "sc on the matrix of weights, again as a natural logarithm.",
        DENCI_PAPER,
        lambda run: analytics.subgraph.log_subgraph(weighted_adjacency(run)),
        needs=("weights",),
    ),
    Measure(
        "icw",
        "ic with the weights as conductances; a weight of 0 joins nothing.",
        DENCI_PAPER,
        lambda run: analytics.information.information(weighted_adjacency(run)),
        needs=("weights",),
    ),
)
