"""Progress and complaints, both on standard error."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic
from typing import Any

from digitpad.base.progress import watching

PATIENCE = 0.5  # seconds of work before a bar appears


def complain(message: object) -> None:
    print(f"digitpad: {message}", file=sys.stderr)


@contextmanager
def progress_bar(enabled: bool) -> Iterator[None]:
    """Show the progress of slow work, if a person is looking."""
    start = monotonic()
    bar: Any = None

    def show(label: str, fraction: float) -> None:
        nonlocal bar
        if bar is None and monotonic() - start > PATIENCE:
            from rich.console import Console  # quick commands never pay for this import
            from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

            columns = (
                TextColumn("{task.description}", markup=False),
                BarColumn(),
                TaskProgressColumn(),
            )
            console = Console(stderr=True, soft_wrap=True)
            shared = sys.stdout.isatty()  # results then have to be printed above the bar
            bar = stack.enter_context(
                Progress(*columns, console=console, transient=True, redirect_stdout=shared)
            )
            bar.add_task(label, total=1)
        if bar is not None:
            bar.update(bar.task_ids[0], description=label, completed=fraction)

    with ExitStack() as stack:
        if enabled and sys.stderr.isatty():
            stack.enter_context(watching(show))
        yield
