"""Everything that the window shows, as one value. Classes are known here by their names.

Its fields are saved under their names, in `window.json` and in lessons.
"""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Literal, TypeAlias, get_args

from msgspec import Meta

from digitpad.data.choice import DataChoice
from digitpad.data.store import MY_DIGITS
from digitpad.lab.training import Recipe
from digitpad.models.registry import DEFAULT_METHOD, METHODS, shipped_path
from digitpad.state.canvas_ink import Ink
from digitpad.state.page_setup import Correction, PageSetup

ViewName: TypeAlias = Literal["Draw", "Numbers", "Atlas", "Evaluate", "My digits"]
CanvasName: TypeAlias = Literal["drawing", "page", "practice"]
Place: TypeAlias = Annotated[int, Meta(ge=0, le=100_000)]

VIEWS: tuple[ViewName, ...] = get_args(ViewName)
PEN_WIDTHS = range(2, 41)  # in canvas units
MOST_CARDS = 100
MOST_SCENES = 500
SLIDERS = 8


@dataclass(frozen=True)
class Card:
    """An open model: the shipped one whose method is `id`, one in a file, or one to be trained."""

    id: str
    name: str = ""
    file: str = ""
    recipe: Recipe | None = None
    edition: int = 0  # of the collection that it learns from, if it does

    @property
    def is_shipped(self) -> bool:
        return not (self.file or self.recipe)

    @property
    def needs_training(self) -> bool:
        """Also if its file has gone."""
        return self.recipe is not None and not (self.file and Path(self.file).exists())

    @property
    def collection(self) -> str:
        """The one that it keeps learning from; empty if there is none."""
        return self.recipe.data.collection if self.recipe and not self.file else ""

    def has_model_of(self, other: "Card") -> bool:
        return self is other or replace(self, name=other.name) == other


def shipped_cards() -> tuple[Card, ...]:
    return tuple(Card(method) for method in METHODS if shipped_path(method).exists())


@dataclass(frozen=True)
class State:
    view: ViewName = "Draw"
    pages: dict[str, str] = field(default_factory=dict)  # the open page of each view
    enlarged: str = ""  # the panel that has the window to itself

    cards: Annotated[tuple[Card, ...], Meta(min_length=1, max_length=MOST_CARDS)] = field(
        default_factory=shipped_cards
    )
    chosen: str = "gradient-svd"  # a card's id
    reader: str = DEFAULT_METHOD  # the same, in Numbers
    # k or c of each card, where it was moved.
    values: dict[str, Annotated[float, Meta(gt=0)]] = field(default_factory=dict)
    experimenting: bool = False

    drawing: Ink = field(default_factory=Ink)
    page: Ink = field(default_factory=Ink)
    page_setup: PageSetup = field(default_factory=PageSetup)
    corrections: tuple[Correction, ...] = ()
    choosing_region: bool = False
    practice: Ink = field(default_factory=Ink)
    pen: Annotated[int, Meta(ge=PEN_WIDTHS[0], le=PEN_WIDTHS[-1])] = 18
    erasing: bool = False
    show_pixels: bool = False

    collection: str = MY_DIGITS  # the one on show
    practised: str = ""  # its class that is being drawn
    own_method: str = "gradient-svd"  # for the next collection's card
    keeps_at_lift: bool = False
    uses_lessons: bool = True  # whether the taught digits correct the answers

    pinned: str | None = None  # the class on show, if it is not to follow the answer
    rival: str | None = None  # the class to explain against, if not the runner-up
    compared: tuple[str, ...] = ("3", "8")  # whose spectra stand side by side
    isolated: tuple[str, ...] = ()  # in the legends
    shared: bool = False  # show the components that all classes share
    log_scale: bool = True
    singular: Place = 1  # the singular image in close-up, from 0
    column: Place = 0  # of A
    shifts: tuple[Annotated[int, Meta(ge=-30, le=30)], ...] = ()  # tenths of a deviation
    map_axes: tuple[Place, Place] = (0, 1)
    pair: tuple[str, str] | None = None  # whose angles are shown

    test_data: DataChoice | None = None  # by default, what suits the chosen model
    train_data: DataChoice | None = None  # for Training size; likewise
    cell: tuple[str, str] | None = None  # of the confusion matrix
    left_out: tuple[str, ...] = ()  # cards that are not compared
    versus: str = ""  # the card whose disagreements with the chosen one are shown

    lesson: "OpenLesson | None" = None


@dataclass(frozen=True)
class Scene:
    title: str
    text: str
    state: State


@dataclass(frozen=True)
class OpenLesson:
    name: str
    scenes: tuple[Scene, ...]
    before: State  # to return to when the lesson is closed
    place: Place = 0
    file: str = ""
    is_saved: bool = True
    is_editing: bool = False

    @property
    def scene(self) -> Scene | None:
        return self.scenes[self.place] if self.place < len(self.scenes) else None
