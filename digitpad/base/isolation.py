"""Run heavy work in a process of its own: it yields to the window, and stops at once."""

import os
import signal
import threading
import traceback
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from typing import Any

from digitpad.base.errors import DigitpadError
from digitpad.base.progress import report, watching


class Cancelled(Exception):
    """The user stopped the work."""


def results_of(work: Callable[[], Any]) -> Iterator[Any]:
    result = work()
    return result if isinstance(result, Generator) else iter([result])


def run_isolated(work: Callable[[], Any], cancelled: threading.Event) -> Iterator[Any]:
    """What `work()` yields or returns, with its progress passed on.

    `work` is a module-level function, or a partial.
    """
    from multiprocessing import get_context  # not needed to open the window

    context = get_context("spawn")
    here, there = context.Pipe()
    process = context.Process(target=_serve, args=(there,), daemon=True)
    process.start()
    there.close()
    try:
        here.send(work)
        while not cancelled.is_set():
            if here.poll(0.05):
                kind, content = here.recv()
                if kind == "end":
                    return
                if kind == "error":
                    raise content
                if kind == "result":
                    yield content
                else:
                    report(*content)
        raise Cancelled
    except (EOFError, ConnectionError) as error:
        raise DigitpadError("the work was stopped from outside; memory may have run out") from error
    finally:
        process.kill()
        process.join()
        here.close()


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the window to answer
    if hasattr(os, "nice"):
        os.nice(10)
    with suppress(EOFError, ConnectionError):  # the window has gone
        try:
            with watching(lambda *progress: pipe.send(("progress", progress))):
                for result in results_of(pipe.recv()):
                    pipe.send(("result", result))
            pipe.send(("end", None))
        except DigitpadError as error:
            pipe.send(("error", error))
        except Exception as error:
            fault = RuntimeError(repr(error))
            fault.add_note(traceback.format_exc())
            pipe.send(("error", fault))
