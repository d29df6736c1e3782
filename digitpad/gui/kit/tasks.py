"""Background work. A task is a plain function; in each lane, only the newest one counts."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

from PySide6.QtCore import QObject, Signal

from digitpad.base.errors import DigitpadError
from digitpad.base.isolation import Cancelled, results_of, run_isolated
from digitpad.base.progress import watching

REPORT_INTERVAL = 0.1  # seconds


@dataclass(eq=False)
class Job:
    lane: str
    label: str  # empty for work that is too brief to show
    done: Callable[[Any], object]
    failed: Callable[[Exception], object] | None
    fraction: float = 0.0
    started: float = field(default_factory=monotonic)
    cancelled: threading.Event = field(default_factory=threading.Event)


class Tasks(QObject):
    changed = Signal()  # a job began, advanced or ended
    refused = Signal(str)  # a job met bad input and had no handler for it
    _advanced = Signal()
    _produced = Signal(object, object)  # job, result
    _ended = Signal(object, object)  # job, error

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.jobs: dict[str, Job] = {}
        self._threads: list[threading.Thread] = []
        self._closed = False
        self._advanced.connect(self.changed)
        self._produced.connect(self._deliver)
        self._ended.connect(self._finish)

    def run(
        self,
        lane: str,
        work: Callable[[], Any],
        done: Callable[[Any], object],
        failed: Callable[[Exception], object] | None = None,
        label: str = "",
        isolated: bool = False,
    ) -> None:
        """Later, call `done` with what `work` returns, or with each thing that it yields.

        Heavy work is `isolated`, so that the pen never waits for it.
        """
        if self._closed:
            return
        self.cancel(lane)
        job = self.jobs[lane] = Job(lane, label, done, failed)
        thread = threading.Thread(target=self._work, args=(job, work, isolated), name=lane)
        self._threads = [*filter(threading.Thread.is_alive, self._threads), thread]
        thread.start()
        self.changed.emit()

    def cancel(self, lane: str) -> None:
        if job := self.jobs.pop(lane, None):
            job.cancelled.set()
            self.changed.emit()

    def cancel_shown(self) -> None:
        for job in list(self.jobs.values()):
            if job.label:
                self.cancel(job.lane)

    def close(self) -> None:
        self._closed = True
        for lane in list(self.jobs):
            self.cancel(lane)
        for thread in self._threads:
            thread.join()

    def _work(self, job: Job, work: Callable[[], Any], isolated: bool) -> None:
        reported = 0.0

        def watch(label: str, fraction: float) -> None:
            nonlocal reported
            if job.cancelled.is_set():
                raise Cancelled
            if job.label and monotonic() - reported > REPORT_INTERVAL:
                job.fraction, reported = fraction, monotonic()
                self._advanced.emit()

        try:
            with watching(watch):
                for result in run_isolated(work, job.cancelled) if isolated else results_of(work):
                    self._produced.emit(job, result)
        except Cancelled:
            return
        except Exception as error:
            self._ended.emit(job, error)
        else:
            self._ended.emit(job, None)

    def _deliver(self, job: Job, result: object) -> None:
        if self.jobs.get(job.lane) is job:
            job.done(result)

    def _finish(self, job: Job, error: Exception | None) -> None:
        if self.jobs.get(job.lane) is not job:
            return
        del self.jobs[job.lane]
        self.changed.emit()
        if job.failed and isinstance(error, DigitpadError):
            job.failed(error)
        elif isinstance(error, DigitpadError):
            self.refused.emit(str(error))
        elif error:
            raise error
