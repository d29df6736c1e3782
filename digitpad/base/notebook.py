"""Pictures and tables as HTML, with which results show themselves in a notebook."""

import base64
import io
from collections.abc import Iterable, Sequence
from html import escape
from itertools import islice

import numpy as np

from digitpad.base.arrays import Array

MOST_ROWS = 20
MOST_PICTURES = 40
SIDE = 56  # of a picture on the screen
BLUE, ORANGE = (31, 111, 214), (200, 90, 0)  # for positive and negative, as in the window


class Html(str):
    """Text that is markup already. Any other text is escaped."""


def _markup(content: object) -> str:
    return content if isinstance(content, Html) else escape(str(content))


def section(title: str, *parts: str) -> Html:
    body = "".join(part if isinstance(part, Html) else f"<p>{escape(part)}</p>" for part in parts)
    return Html(f"<div><p><b>{escape(title)}</b></p>{body}</div>")


def picture(ink: Array | None = None, signed: Array | None = None, limit: float = 0) -> Html:
    """Ink from 0 to 1 as dark on white, signed values in colour, or the one over the other."""
    from PIL import Image

    layers = []
    if signed is not None:
        strength = np.abs(signed)[..., None] / (limit or np.abs(signed).max() or 1)
        colour = np.where(signed[..., None] > 0, BLUE, ORANGE)
        layers.append(255 + strength.clip(0, 1) * (colour - 255))
    if ink is not None:
        layers.append(np.dstack([255 - (90 if layers else 255) * ink.clip(0, 1)] * 3))
    height, width = layers[-1].shape[:2]
    size = max(round(SIDE * width / height), 1), SIDE
    images = (Image.fromarray(layer.round().astype(np.uint8)) for layer in layers)
    shown = np.prod([np.asarray(i.resize(size, Image.Resampling.NEAREST)) / 255 for i in images], 0)
    Image.fromarray((255 * shown).round().astype(np.uint8)).save(file := io.BytesIO(), "PNG")
    return Html(
        f'<img alt="" src="data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}">'
    )


def gallery(captioned: Iterable[tuple[Html, str]]) -> Html:
    """The first few pictures, side by side."""
    figures = [
        f'<div style="display:inline-block;margin:3px;text-align:center">{image}<br>'
        f"<small>{escape(caption)}</small></div>"
        for image, caption in islice(captioned, MOST_PICTURES)
    ]
    return Html(f"<div>{''.join(figures)}</div>")


def bar(share: float, colour: tuple[int, int, int] = BLUE) -> Html:
    style = f"width:{160 * share:.0f}px;height:1em;background:rgb{colour}"
    return Html(f'<div style="{style}"></div>')


def table(header: Sequence[object], rows: Iterable[Sequence[object]], count: int = 0) -> Html:
    """The first few of `count` rows."""
    shown = list(islice(rows, MOST_ROWS))
    lines = ["".join(f"<th>{_markup(cell)}</th>" for cell in header)]
    lines += ["".join(f"<td>{_markup(cell)}</td>" for cell in row) for row in shown]
    rest = f"<p>and {count - len(shown):,} more</p>" * (count > len(shown))
    return Html(f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>{rest}")
