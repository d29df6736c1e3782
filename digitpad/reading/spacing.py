"""Where one number ends and the next begins. Lengths are in heights of the writing."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from digitpad.reading.lattice import Lattice
from digitpad.reading.scorer import POINTS, SIGNS

USUAL_GAP = 0.3  # between the digits of a number, unless a line shows that its own are wider
SPACE = 0.85  # the least, at that usual gap
CLEAR = 25  # how quickly a gap becomes plainly a space, or plainly none, with its logarithm


class Word(NamedTuple):
    marks: slice  # of the line's
    certainty: float  # that it ends where it seems to, and has no space inside


def words_of(lattice: Lattice, runs: Sequence[int], texts: Sequence[str]) -> list[Word]:
    """The runs are the line's marks. Specks, whose text is empty, bridge no gap."""
    marks = [index for index, text in enumerate(texts) if text]
    atoms = [slice(lattice.starts[runs[index]], lattice.ends[runs[index]]) for index in marks]
    gaps = np.array([lattice.left[b].min() - lattice.right[a].max() for a, b in pairwise(atoms)])
    usual = max(sorted([*gaps.tolist(), 0, 0, USUAL_GAP])[len(gaps) // 2 + 1], USUAL_GAP)
    # A sign belongs to what follows it, and all but + and − to what precedes it too.
    bound = [texts[a] in tuple(SIGNS) or texts[b] in tuple(".,/:") for a, b in pairwise(marks)]
    if bound:  # but a point at either end of the line may be a speck
        bound[0] &= texts[marks[0]] not in POINTS
        bound[-1] &= texts[marks[-1]] not in POINTS
    space = (SPACE + (usual - USUAL_GAP) * 2**0.5) * np.where(bound, 2, 1)
    ratios = gaps.clip(min=USUAL_GAP) / space
    certainties = 1 / (1 + np.minimum(ratios, 1 / ratios) ** CLEAR)
    # Digits that stand evenly but far apart could as well be numbers of their own.
    certainties[(ratios < 1) & (gaps > 2 * SPACE)] = 0.5

    breaks = [0, *(np.flatnonzero(ratios >= 1) + 1).tolist(), len(marks)]
    starts = [0, *(marks[place] for place in breaks[1:-1]), len(texts)]
    return [
        Word(slice(start, end), float(certainties[max(first - 1, 0) : last].min(initial=1)))
        for (start, end), (first, last) in zip(pairwise(starts), pairwise(breaks), strict=True)
    ]
