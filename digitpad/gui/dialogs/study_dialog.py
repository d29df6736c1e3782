"""Run one of the three studies, and write its report."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QLineEdit

from digitpad.base.errors import errors_about
from digitpad.data.catalogue import NAMED_SETS
from digitpad.data.choice import DataChoice
from digitpad.gui.dialogs.data_picker import DataDialog, DataPicker
from digitpad.gui.dialogs.selection import Selection
from digitpad.gui.kit.layout import column, label, named, row
from digitpad.gui.kit.messages import complaints, confirm
from digitpad.gui.kit.paths import folder_to_use
from digitpad.gui.reports import do_study
from digitpad.gui.workspace import Workspace
from digitpad.lab.studies.plan import parse_ks
from digitpad.lab.studies.report import earlier_files
from digitpad.lab.studies.study_list import STUDIES
from digitpad.models.control import describe_all

HALF = 50


class StudyDialog(DataDialog):
    def __init__(self, workspace: Workspace, name: str) -> None:
        self.study = STUDIES[name]
        super().__init__(workspace, self.study.title, "&Choose a folder and run…")
        self.train = DataPicker(workspace, "Data to train on", DataChoice(self.study.train))
        self.test = DataPicker(workspace, "Data to test on", DataChoice(self.study.test, "test"))
        self.selection = Selection(DataChoice(self.study.train), self.study.per_class)
        self.selection.test_share.valueChanged.connect(self._show_the_test)
        self.ks = named(QLineEdit(placeholderText=describe_all(self.study.ks)), "Such as 1-30")
        if self.study.ks:
            self.selection.addRow("&Range of k", self.ks)
        self.watch(self.train, self.test)
        self.train.checked.connect(self._suggest_a_test)
        self.test.checked.connect(self._suggest_a_test)
        self._is_suggested = False
        note = "The folder gets an HTML report, CSV tables, and PNG and SVG figures."
        options = row((self.selection, 1), (label(note, "muted", wrap=True), 1), gap=24)
        self.show_with(column((row(self.train, self.test), 1), options))

    def _show_the_test(self, share: int) -> None:
        if share:
            self.test.preview.clear(f"Not used: the last {share}% of each class is held back.")
        else:
            self.test.use(self.test.source.currentText(), self.test.labels.currentData() or None)

    def _suggest_a_test(self) -> None:
        """A file of one's own may hold the usual test images, or be of something else."""
        train, test, share = self.train.chosen, self.test.chosen, self.selection.test_share
        if train and test:
            is_alone = train.source not in NAMED_SETS and test.source == self.study.test
            if is_alone != self._is_suggested and share.value() == HALF * self._is_suggested:
                share.setValue(HALF * is_alone)
            self._is_suggested = is_alone

    def accept(self) -> None:
        with complaints(self):
            with errors_about("Range of k"):
                ks = parse_ks(self.ks.text())
            if not (folder := folder_to_use(self, "The folder for the report")):
                return
            if earlier := earlier_files(self.study.name, folder):
                question = f"{folder} already holds {earlier[0].name}. Replace this study's files?"
                confirm(self, question, partial(self._start, folder, ks))
            else:
                self._start(folder, ks)

    def _start(self, folder: Path, ks: list[int]) -> None:
        if self.train.chosen and self.test.chosen:
            train, name = self.selection.narrowed(self.train.chosen), self.study.name
            test = (
                replace(train, part="test")
                if train.test_share
                else self.selection.narrowed(self.test.chosen)
            )
            per_class = self.selection.per_class.value() or None
            work = partial(do_study, name, (train, test), folder, True, per_class, ks=ks)
            done = partial(_offer, self.workspace)
            self.workspace.tasks.run(f"study {name}", work, done, None, f"Study: {name}", True)
            super().accept()


def _offer(workspace: Workspace, page: Path) -> None:
    show = partial(QDesktopServices.openUrl, QUrl.fromLocalFile(page.absolute()))
    confirm(workspace.window, f"The report is in {page}\n\nOpen it now?", show)
