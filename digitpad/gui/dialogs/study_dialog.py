"""Run one of the three studies, and write its report."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from digitpad.data.choice import DataChoice
from digitpad.gui.dialogs.data_picker import DataDialog, DataPicker
from digitpad.gui.dialogs.messages import confirm
from digitpad.gui.dialogs.paths import folder_to_use
from digitpad.gui.dialogs.train_dialog import per_class_box
from digitpad.gui.reports import do_study
from digitpad.gui.widgets.layout import column, label, row
from digitpad.gui.workspace import Workspace
from digitpad.lab.studies.report import earlier_files
from digitpad.lab.studies.study_list import STUDIES


class StudyDialog(DataDialog):
    def __init__(self, workspace: Workspace, name: str) -> None:
        self.study = STUDIES[name]
        super().__init__(workspace, self.study.title, "&Choose a folder and run…")
        self.train = DataPicker(workspace, "Data to train on", DataChoice(self.study.train))
        self.test = DataPicker(workspace, "Data to test on", DataChoice(self.study.test, "test"))
        self.watch(self.train, self.test)
        self.per_class = per_class_box(self.study.per_class or 0)
        note = label(
            "The folder gets an HTML report, CSV tables, and PNG and SVG figures.", "muted"
        )
        options = row(label("Training images per digit"), self.per_class, None, note)
        self.show_with(column((row(self.train, self.test), 1), options))

    def accept(self) -> None:
        if not (folder := folder_to_use(self, "The folder for the report")):
            return
        if earlier := earlier_files(self.study.name, folder):
            question = f"{folder} already holds {earlier[0].name}. Replace this study's files?"
            confirm(self, question, partial(self._start, folder))
        else:
            self._start(folder)

    def _start(self, folder: Path) -> None:
        if self.train.chosen and self.test.chosen:
            name, data = self.study.name, (self.train.chosen, self.test.chosen)
            work = partial(do_study, name, data, folder, True, self.per_class.value() or None)
            done, label = partial(_offer, self.workspace), f"Study: {name}"
            self.workspace.tasks.run(label, work, done, label=label, isolated=True)
            super().accept()


def _offer(workspace: Workspace, page: Path) -> None:
    show = partial(QDesktopServices.openUrl, QUrl.fromLocalFile(page.absolute()))
    confirm(workspace.window, f"The report is in {page}\n\nOpen it now?", show)
