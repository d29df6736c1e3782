"""In the status bar: a progress bar and a Cancel button for each task that takes a while."""

from time import monotonic

from PySide6.QtWidgets import QProgressBar, QPushButton, QWidget

from digitpad.gui.kit.layout import label, named, row
from digitpad.gui.kit.tasks import Job, Tasks
from digitpad.gui.workspace import delayed

PATIENCE = 0.3  # seconds; quicker work would only flash


class TaskBar(QWidget):
    def __init__(self, tasks: Tasks) -> None:
        super().__init__()
        self.tasks = tasks
        self._rows: dict[Job, tuple[QWidget, QProgressBar]] = {}
        self._soon = delayed(self, int(1000 * PATIENCE), self.refresh)
        self._box = row(gap=16)
        self.setLayout(self._box)
        tasks.changed.connect(self.refresh)

    def refresh(self) -> None:
        jobs = [job for job in self.tasks.jobs.values() if job.label]
        for job in self._rows.keys() - jobs:
            widget, _ = self._rows.pop(job)
            widget.hide()
            widget.deleteLater()
        for job in jobs:
            if job not in self._rows and monotonic() - job.started >= PATIENCE:
                self._add(job)
            if job in self._rows:
                self._rows[job][1].setValue(round(100 * job.fraction))
            elif not self._soon.isActive():
                self._soon.start()

    def _add(self, job: Job) -> None:
        widget, bar = QWidget(), named(QProgressBar(textVisible=False), job.label)
        bar.setFixedWidth(110)
        cancel = named(QPushButton("Cancel"), f"Cancel: {job.label}")
        cancel.clicked.connect(lambda: self.tasks.cancel(job.lane))
        widget.setLayout(row(None, label(job.label), bar, cancel))
        self._box.addWidget(widget)
        self._rows[job] = widget, bar
