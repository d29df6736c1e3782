"""What if fewer images, no straightening, other classes? Each change trains again at once."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QCheckBox, QFrame, QLineEdit

from digitpad.base.labels import DIGIT_NAMES, parse_classes
from digitpad.data.choice import DataChoice
from digitpad.gui.kit.layout import button, choice, column, label, named, offer, row, yielding
from digitpad.gui.widgets.class_buttons import ClassButtons
from digitpad.gui.workspace import Workspace
from digitpad.lab.training import BUNDLED, TEXTBOOK
from digitpad.models.library import LONGEST_NAME
from digitpad.state import cards
from digitpad.state.opened import USUAL_TRAINING, training_set

PER_CLASS = (1, 2, 3, 5, 10, 20, 50, 100, 200, 400, 1000, None)
TEXTBOOK_TITLES = {"subspace": "Subspaces", "pca-svm": "PCA and SVMs", "ridge": "Ridge"}


class ExperimentBar(QFrame):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace, self.session = workspace, workspace.session
        self._shown: object = None
        self._picked: tuple[str, ...] = ()  # one digit, until a second makes a set to train on
        self.setObjectName("panel")
        self.data, self.per_class = choice("The training set", ()), choice("Images per class", ())
        self.data.activated.connect(self._pick_data)
        self.per_class.activated.connect(
            lambda _: self._vary(per_class=self.per_class.currentData())
        )
        self.straighten = named(QCheckBox("Straighten"), "Remove slant and even out proportions")
        self.straighten.clicked.connect(self._straighten)
        self.digits = ClassButtons("Learn only {} and the other picked digits")
        self.digits.picked.connect(self._toggle)
        self.labels = named(QLineEdit(placeholderText="all; or a, b, c"), "Only these classes")
        self.labels.editingFinished.connect(
            lambda: self._pick_classes(parse_classes(self.labels.text()))
        )
        self.name = named(yielding(QLineEdit(maxLength=LONGEST_NAME)), "A name for the model")
        self.name.returnPressed.connect(self._keep)
        self.keep = button(
            "Keep", self._keep, "Make this a card of its own, and save it in the library"
        )
        self.textbook = {
            name: button(
                TEXTBOOK_TITLES[name],
                partial(cards.try_textbook, self.session, name),
                f"{one.method}: {one.source}, unstraightened",
            )
            for name, one in TEXTBOOK.items()
        }
        self.now = yielding(label(role="muted"))
        recipe = row(
            label("Train on"), self.data, label("  Images per class"), self.per_class,
            self.straighten, label("  Only"), (self.digits, 3), (self.labels, 3),
        )  # fmt: skip
        ends = row(
            label("Textbook set-ups"),
            *self.textbook.values(),
            (self.now, 3),
            (self.name, 2),
            self.keep,
        )
        self.setLayout(box := column(recipe, ends, gap=4))
        box.setContentsMargins(10, 6, 10, 6)
        # The first change should not have to wait for the images.
        workspace.tasks.run("warm up", partial(training_set, USUAL_TRAINING), lambda _: None)

    def refresh(self) -> None:
        session, card = self.session, self.session.card
        recipe = cards.recipe_in_use(session)
        self.keep.setEnabled(self.workspace.loader.can_keep)
        self.name.setEnabled(self.keep.isEnabled())
        for control in (self.data, self.per_class, self.straighten, self.digits, self.labels):
            control.setEnabled(recipe is not None)
        self.now.setText("" if card.recipe else "Change one to train a new model.")
        if recipe is None:
            return
        if recipe != self._shown:
            self._picked = ()
        are_digits = recipe.data.source in BUNDLED
        self.digits.setVisible(are_digits)
        self.labels.setVisible(not are_digits)
        self.digits.display(DIGIT_NAMES, self._picked or recipe.data.classes)
        self.straighten.setChecked(bool(recipe.settings.get("straighten", True)))
        self.name.setPlaceholderText(recipe.suggested_name if self.keep.isEnabled() else "")
        if recipe != self._shown:
            self._shown = recipe
            self.labels.setText(", ".join(recipe.data.classes))
            own = [card.recipe.data.source for card in session.state.cards if card.recipe]
            offer(self.data, {one: Path(one).name for one in (*BUNDLED, *own)}, recipe.data.source)
            counts = sorted({*PER_CLASS, recipe.per_class}, key=lambda count: count or float("inf"))
            offer(self.per_class, {n: f"{n:,}" if n else "all" for n in counts}, recipe.per_class)

    def _vary(self, **changes: Any) -> None:
        if recipe := cards.recipe_in_use(self.session):
            cards.vary(self.session, replace(recipe, **changes))

    def _straighten(self, on: bool) -> None:
        if recipe := cards.recipe_in_use(self.session):
            self._vary(settings=recipe.settings | {"straighten": on})

    def _pick_data(self) -> None:
        if not (recipe := cards.recipe_in_use(self.session)):  # it went while the list was open
            return
        source, before = self.data.currentData(), recipe.data
        # A file is read as it was for the card that brought it.
        known = {c.recipe.data.source: c.recipe.data for c in self.session.state.cards if c.recipe}
        bundled = DataChoice(source, classes=before.classes if before.source in BUNDLED else ())
        self._vary(data=bundled if source in BUNDLED else known.get(source, before))

    def _toggle(self, digit: str) -> None:
        recipe = cards.recipe_in_use(self.session)
        before = self._picked or (recipe.data.classes if recipe else ())
        classes = tuple(sorted(set(before) ^ {digit}))
        self._picked = classes if len(classes) == 1 else ()
        if self._picked:
            self.workspace.said.emit(f"Pick a second digit, or {classes[0]} again for all.")
        else:
            self._pick_classes(classes)
        self.session.changed()

    def _pick_classes(self, classes: tuple[str, ...]) -> None:
        if (recipe := cards.recipe_in_use(self.session)) and classes != recipe.data.classes:
            self._vary(data=replace(recipe.data, classes=classes))

    def _keep(self) -> None:
        self.workspace.loader.keep_experiment(self.name.text())
        self.name.clear()
