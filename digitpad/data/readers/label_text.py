"""A text file of labels. Any line could be one, so only their count shows a title or a header."""

from collections import Counter, deque
from collections.abc import Collection
from statistics import median, mode

import numpy as np

from digitpad.base.errors import DigitpadError
from digitpad.data.readers.names import header_among, is_id_column, label_columns, words
from digitpad.data.readers.stored import Stored
from digitpad.data.readers.text_cells import SEPARATORS, is_data, number, separator_of, split
from digitpad.data.readers.text_lines import Lines


def read_label_text(numbered: Lines, counts: Collection[int], by_pandas: bool = False) -> Stored:
    """The cells, as text. `counts` are the numbers of images that there may be."""
    if not (lines := dict(numbered)):
        raise DigitpadError("the file is empty")
    texts = list(lines.values())
    separator = separator_of(texts[:: 1 + len(texts) // 30])
    for other in separator + SEPARATORS if len(texts) <= 5 else "":  # all may stand in one line
        if other in texts[-1] and 5 < len(cells := split(texts[-1], other)) in counts:
            return Stored(np.array(cells, object))
    rows = deque((place, split(line, separator)) for place, line in lines.items())
    width, seen = mode(len(row) for _, row in rows), Counter(row[-1] for _, row in rows)
    are_numbers = is_data(list(seen.elements())) or is_data(list(seen))
    words_stand_out = are_numbers or median(seen.values()) > 1

    def is_aside(row: list[str]) -> bool:
        if number(row[-1]) is not None or seen[row[-1]] > 1 or len(row) != width:
            return len(row) != width or row == ["", "0"]  # pandas heads an index and a column so
        return words_stand_out or bool(label_columns(row)) or is_id_column(row[0])

    above = []
    while rows and len(rows) not in counts and is_aside(rows[0][1]):
        above.append(rows.popleft()[1])
    while rows and len(rows) not in counts and is_aside(rows[-1][1]):
        rows.pop()
    if by_pandas and len(rows) - 1 in counts and rows[0][1] == ["0"]:  # its heading for one column
        rows.popleft()
    if width == 1 and any(words(" ".join(row))[:1] in (["id"], ["index"]) for row in above):
        raise DigitpadError("there are ids, but no labels")
    kept = {place: row for place, row in rows if row not in above}  # joined files repeat a header
    for place, row in kept.items():
        if len(row) > width:
            raise DigitpadError(f"line {place}: {len(row)} values, but other rows have {width}")
        row += [""] * (width - len(row))
    return Stored(np.array(list(kept.values()), object), header_among(above, width), list(kept))
