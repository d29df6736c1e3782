"""The one exception that users are meant to read."""

from collections.abc import Iterator
from contextlib import contextmanager


class DigitpadError(ValueError):
    """Bad input. The message names the cause and is shown without a traceback."""


@contextmanager
def errors_about(source: object) -> Iterator[None]:
    """Put the name of a file (or of a row in it) in front of any complaint raised inside."""
    try:
        yield
    except DigitpadError as error:
        raise DigitpadError(f"{source}: {error}") from error
    except OSError as error:
        raise DigitpadError(f"{source}: {error.strerror or error}") from error
