"""All the ways to part one line of writing into marks.

The line's pieces, or the slices of those that were cut, stand in order from left to right. They
are its atoms, and a candidate for a mark is a run of atoms. Lengths are in heights of the writing.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import groupby

import numpy as np

from digitpad.base.arrays import Floats, Integers
from digitpad.page.cuts import slices
from digitpad.page.pieces import Piece, join
from digitpad.page.strip import Strip

# What is not worth asking the scorer about.
WIDEST = 1.9  # mark
WIDEST_GAP = 0.45  # inside a mark
NARROWEST_CUT = 0.55  # piece
FINEST = 0.07  # slices that stand closer than this are one atom


class Lattice:
    def __init__(self, pieces: Sequence[Piece], strip: Strip, cut: Collection[Piece] = ()) -> None:
        self.pieces, self.strip = pieces, strip
        wide = [one for one in pieces if one in cut and self._is_wide(one)]
        sliced = dict(zip(wide, slices(wide, strip), strict=True)) if wide else {}
        self._origin = {part: piece for piece in pieces for part in sliced.get(piece, [piece])}
        self._shares = Counter(self._origin.values())
        self._inks: dict[int, Piece] = {}
        self._arrange(list(self._origin))

        # At each border, how far the ink before it stays from the ink after it.
        reach = np.maximum.accumulate(self.right)
        onset = np.minimum.accumulate(self.left[::-1])[::-1]
        self.gaps = np.concatenate([[np.inf], onset[1:] - reach[:-1], [np.inf]])
        self.is_cut = self._cut_borders()
        self.starts, self.ends = self._runs()
        self.touches = (self.gaps[[self.starts, self.ends]] < FINEST).sum(axis=0)  # its neighbours
        self.amounts = self.first_edges[self.ends] - self.first_edges[self.starts]  # of ink
        self.feet = self.most(self.bottom)
        self.is_large = self.most(self.bottom - self.top) > 0.5
        # For each candidate, the chance that its best piece is writing at all.
        self.chances = self.most(np.array([max(one.chance for one in atom) for atom in self.atoms]))

    def __len__(self) -> int:
        return len(self.starts)

    def most(self, values: Floats, runs: slice | Integers = slice(None), skip: int = 0) -> Floats:
        """For some candidates, the greatest value of their atoms, after the first `skip`."""
        ends = self.ends[runs]
        spans = np.column_stack([np.minimum(self.starts[runs] + skip, ends), ends])
        return np.maximum.reduceat(np.append(values, [0.0]), spans.ravel())[::2]

    def cuttable(self, run: int) -> list[Piece]:
        """The parts of a candidate that are wide enough to be two marks."""
        return [part for part in self._parts(run) if self._is_wide(part)]

    def ink(self, run: int) -> Piece:
        """A candidate's ink. All the slices of a piece count as that piece."""
        if run not in self._inks:
            parts = self._parts(run)
            held = Counter(self._origin[part] for part in parts)
            whole = {piece for piece, count in held.items() if count == self._shares[piece]}
            mended = (self._origin[one] if self._origin[one] in whole else one for one in parts)
            self._inks[run] = join(list(dict.fromkeys(mended)))
        return self._inks[run]

    def _is_wide(self, piece: Piece) -> bool:
        return piece.width > NARROWEST_CUT * self.strip.height

    def _parts(self, run: int) -> list[Piece]:
        return [part for atom in self.atoms[self.starts[run] : self.ends[run]] for part in atom]

    def _arrange(self, parts: list[Piece]) -> None:
        """Sort the parts into atoms, and the strip's edges by atom."""
        firsts = np.cumsum([0, *(len(part.points) for part in parts[:-1])])
        points = self.strip.straightened(np.concatenate([part.points for part in parts]))
        low, high = np.minimum.reduceat(points, firsts), np.maximum.reduceat(points, firsts)
        # Left of the middle, because the bar of a 5 may reach far over the next digit.
        places = (low[:, 0] + (low[:, 0] + high[:, 0]) / 2) / 2
        order = places.argsort(kind="stable")
        atom_of = np.unique(places // FINEST, return_inverse=True)[1]
        groups = groupby(order.tolist(), atom_of.tolist().__getitem__)
        self.atoms = [[parts[index] for index in group] for _, group in groups]
        firsts = atom_of[order].searchsorted(np.arange(len(self.atoms)))
        self.left, self.top = np.minimum.reduceat(low[order], firsts).T
        self.right, self.bottom = np.maximum.reduceat(high[order], firsts).T

        owners = np.append(atom_of, -1)[self.strip.owners(parts)]
        edges, strip = owners.argsort(kind="stable"), self.strip
        self.first_edges = owners[edges].searchsorted(np.arange(len(self.atoms) + 1))
        self.x, self.y, self.gradients = strip.x[edges], strip.y[edges], strip.gradients[edges]
        # Running sums give the moments of any run of edges by one subtraction.
        x, y = self.x.astype(float), self.y.astype(float)
        powers = np.array([np.ones(len(x)), x, y, x * x, x * y, y * y]) * np.abs(self.gradients)
        self.running = np.zeros((len(powers), len(x) + 1))
        powers.cumsum(axis=1, out=self.running[:, 1:])

    def _cut_borders(self) -> Integers:
        """1 for each border that goes through a piece."""
        is_cut = np.zeros(len(self.atoms) + 1, int)
        last: dict[Piece, int] = {}
        for place, atom in enumerate(self.atoms):
            for part in atom:
                piece = self._origin[part]
                is_cut[last.get(piece, place) + 1 : place + 1] = 1
                last[piece] = place
        return is_cut

    def _runs(self) -> Integers:
        """(2, candidates), in the order of their ends."""
        lefts, rights, gaps = self.left.tolist(), self.right.tolist(), self.gaps.tolist()
        runs = []
        for end in range(1, len(lefts) + 1):
            left, right = np.inf, -np.inf
            for start in range(end - 1, -1, -1):
                left, right = min(left, lefts[start]), max(right, rights[start])
                if right - left > WIDEST and start < end - 1:
                    break
                runs.append((start, end))
                if gaps[start] > WIDEST_GAP:
                    break
        return np.array(runs).T
