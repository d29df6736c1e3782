"""Write each digit a few times."""

import numpy as np
from PySide6.QtWidgets import QProgressBar, QWidget

from digitpad.base.arrays import DIGITS
from digitpad.gui.kit.layout import action_button, column, label, named, row
from digitpad.gui.widgets.canvas import Canvas
from digitpad.gui.workspace import Workspace
from digitpad.state.canvas_ink import Ink
from digitpad.state.history import Assign

EACH = 5


class Practice(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace, self.session = workspace, workspace.session
        self.sketch = self.session.practice
        self.canvas = Canvas(self.session, self.sketch, "Write it here,\nthen press Keep")
        self.prompt, self.advice = label(role="title"), label(role="muted", wrap=True)
        self.progress = named(
            QProgressBar(textVisible=False, maximum=EACH * DIGITS), "Digits written"
        )
        clear, skip, keep = (
            action_button(workspace.actions[name]) for name in ("clear", "skip", "keep")
        )
        self.setLayout(
            column(
                self.prompt,
                self.advice,
                self.progress,
                (self.canvas, 1),
                row(clear, None, skip, keep),
            )
        )

    @property
    def digit(self) -> int:
        return self.session.state.prompt

    def keep(self) -> None:
        if not self.sketch.ink.blank:
            self.workspace.teach(self.digit, self.sketch)
            self.skip()

    def skip(self) -> None:
        """On to the next digit that still needs examples, or else simply the next."""
        following, counts = (
            [(self.digit + step) % DIGITS for step in range(1, DIGITS + 1)],
            self._counts(),
        )
        digit = next((digit for digit in following[:-1] if counts[digit] < EACH), following[0])
        self.sketch.history.perform(Assign({"prompt": digit, "practice": Ink()}))

    def refresh(self) -> None:
        done = int(self._counts().clip(max=EACH).sum())
        self.canvas.refresh()
        self.prompt.setText(f"Write {'an' if self.digit == 8 else 'a'} {self.digit}")
        self.progress.setValue(done)
        if done < EACH * DIGITS:
            self.advice.setText(
                f"{EACH} of each teach it your hand: {done} of {EACH * DIGITS} so far."
            )
        else:
            self.advice.setText(f"Done: it has {EACH} of each. More will still help.")

    def _counts(self) -> np.ndarray:
        return np.bincount([entry.digit for entry in self.session.taught.entries], minlength=DIGITS)
