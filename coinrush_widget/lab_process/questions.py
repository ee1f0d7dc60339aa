"""What the process can be asked."""

from collections.abc import Callable
from typing import Any, ClassVar, Protocol

# More would gain little, and crowd a server that a class shares.
MAX_THREADS = 4


class Question(Protocol):
    """It is pickled, and so is its answer. Neither may need the lab in order to be read."""

    answered_by: ClassVar[str]
    """As "module:name", a function of the question and an `OnAnswer` that returns a `Cancel`."""


class Interim:
    """The base of answers that more will follow."""


OnAnswer = Callable[[Any], None]
"""Gets the answer, or the text of an error. It is always called on another thread."""

Cancel = Callable[[], None]
