"""Which pieces of writing belong together as one digit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from digitpad.base.arrays import Floats
from digitpad.ink.pieces import Piece, join
from digitpad.reading.verdict import Verdict

Judge: TypeAlias = Callable[[Sequence[Floats]], list[Verdict]]


@dataclass(frozen=True, eq=False)
class Candidate:
    piece: Piece
    image: Floats
    verdict: Verdict


def segment(
    pages: Sequence[Sequence[Piece]], judge: Judge, single: bool
) -> list[list[list[Candidate]]]:
    found = []
    for pieces in pages:
        groups: list[Piece] = []
        for piece in sorted(pieces, key=lambda piece: piece.box[0]):
            touches = groups and (single or piece.box[0] <= groups[-1].box[2])
            groups.append(join([groups.pop(), piece]) if touches else piece)
        images = [group.image() for group in groups]
        found.append([list(map(Candidate, groups, images, judge(images)))] if groups else [])
    return found
