"""Fold a network's dangling trees into its 2-core, and unfold what a search of the core found.

A protein with one neighbour reaches everything through it. Taking such proteins away, again and again,
leaves the 2-core, each of whose proteins is the root of a tree. Only the core is searched: the paths that
end in a tree follow by counting (Baglioni et al., ASONAM 2012). A chain or a star needs no search at all.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from ppi.analytics.sweeps import Graph


@dataclass(frozen=True)
class Folded:
    """A network as trees on a core. A component without a cycle is one tree, whose root is not in the core.

    Attributes:
        links: (child, parent) for each interaction of the trees, from the leaves inwards.
        root: the root of each protein's tree.
        depth: the steps from each protein to that root.
        size: the proteins of each protein's subtree, itself included.
        label: a number that names each protein's component.
        component: the size of each protein's component.
        core: the proteins of the 2-core, by descending degree and then by id. Hubs are read most often,
            and this keeps them together in the processor's cache.
        graph: the core's interactions, numbered and sorted in that order.
        weights: the weight of each entry of ``graph``.
    """

    links: np.ndarray
    root: np.ndarray
    depth: np.ndarray
    size: np.ndarray
    label: np.ndarray
    component: np.ndarray
    core: np.ndarray
    graph: Graph
    weights: np.ndarray

    def from_core(self, values: np.ndarray) -> np.ndarray:
        """``values`` for the proteins of the core, and 0 for the rest."""
        everywhere = np.zeros(len(self.size))
        everywhere[self.core] = values
        return everywhere

    def betweenness(self, through_core: np.ndarray) -> np.ndarray:
        """Betweenness, given each core protein's share of the ordered pairs that lie in other trees."""
        return self.paths_through(through_core, (self.component - self.size)[self.core])

    def paths_through(self, through_core: np.ndarray, leaving: np.ndarray) -> np.ndarray:
        """The paths through each protein, each unordered pair once.

        ``through_core`` counts those with both ends in other trees, in both directions. ``leaving`` counts
        the paths from each core protein to the proteins of other trees.
        """
        child, parent = self.links.T
        below = self.size - 1.0
        same_branch = np.bincount(parent, self.size[child] ** 2.0, minlength=len(below))
        above = (self.from_core(leaving) + self.size)[self.root] - self.size
        return self.from_core(through_core) / 2 + (below**2 - same_branch) / 2 + below * above

    def bottlenecks(self, through_core: np.ndarray) -> np.ndarray:
        """The roots that reach over a quarter of the component through each protein.

        ``through_core`` counts those in other trees, for each core protein.
        """
        child, parent = self.links.T
        quarter, above = self.component / 4, self.component - self.size
        from_below = self.size[child] * (above[child] - 1 > quarter[child])
        roots = self.from_core(through_core) + np.bincount(parent, from_below, minlength=len(above))
        roots[child] += above[child] * (self.size[child] - 1 > quarter[child])
        return roots.astype(np.int64)

    def sums_below(self, costs: np.ndarray) -> np.ndarray:
        """The sum of each protein's distances to its subtree, given the cost of each link."""
        sums = [0.0] * len(self.size)
        lengths = (costs * self.size[self.links[:, 0]]).tolist()
        for (child, parent), length in zip(self.links.tolist(), lengths, strict=True):
            sums[parent] += sums[child] + length
        return np.array(sums)

    def distance_sums(self, outside: np.ndarray, costs: np.ndarray) -> np.ndarray:
        """The sum of each protein's distances to its component, given each core protein's to other trees."""
        sums = (self.from_core(outside) + self.sums_below(costs)).tolist()
        # A step down a link comes closer to the subtree, and moves away from all the rest.
        changes = (costs * (self.component - 2 * self.size)[self.links[:, 0]]).tolist()
        for (child, parent), change in zip(self.links[::-1].tolist(), changes[::-1], strict=True):
            sums[child] = sums[parent] + change
        return np.array(sums)

    def longest_distances(self, outside: np.ndarray) -> np.ndarray:
        """The steps from each protein to the farthest, given each core protein's to other trees."""
        links = self.links.tolist()
        first, second = self.from_core(outside).tolist(), [0.0] * len(self.size)

        def offer(protein: int, steps: float) -> None:
            if steps > second[protein]:
                second[protein], first[protein] = sorted((steps, first[protein]))

        for child, parent in links:
            offer(parent, first[child] + 1)
        for child, parent in reversed(links):
            # The way up must not come back down the same link.
            offer(child, 1 + (second[parent] if first[parent] == first[child] + 1 else first[parent]))
        return np.array(first)


def fold(matrix: sparse.csr_array) -> Folded:
    """Fold a symmetric matrix, every stored entry of which is an interaction."""
    n = matrix.shape[0]
    degree = np.diff(matrix.indptr)
    # Once a protein has one neighbour left, the sum of its neighbours' numbers names that neighbour.
    running = np.concatenate(([0], np.cumsum(matrix.indices, dtype=np.int64)))
    neighbour = np.diff(running[matrix.indptr]).tolist()
    left, size, links = degree.tolist(), [1] * n, []
    leaves = np.flatnonzero(degree == 1).tolist()
    for leaf in leaves:
        if left[leaf] == 1:
            parent = neighbour[leaf]
            links.append((leaf, parent))
            left[leaf] = 0
            left[parent] -= 1
            neighbour[parent] -= leaf
            size[parent] += size[leaf]
            if left[parent] == 1:
                leaves.append(parent)
    root, depth = list(range(n)), [0] * n
    for child, parent in reversed(links):
        root[child], depth[child] = root[parent], depth[parent] + 1

    core = np.flatnonzero(left)
    core = core[np.argsort(-degree[core], kind="stable")]
    # Transposing renumbers the columns and sorts them, in linear time.
    inside = matrix[core].T.tocsr()[core]
    _, labels = csgraph.connected_components(matrix, connection="strong")
    return Folded(
        links=np.array(links, dtype=np.int64).reshape(-1, 2),
        root=np.array(root, dtype=np.int64),
        depth=np.array(depth, dtype=np.int64),
        size=np.array(size, dtype=np.int64),
        label=labels,
        component=np.bincount(labels)[labels],
        core=core,
        graph=Graph.of(inside),
        weights=inside.data,
    )
