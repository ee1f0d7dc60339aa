"""One error class for each kind of mistake."""


class ConfigError(ValueError):
    """A config field, a seed or a starting position is not allowed."""


class IllegalMoveError(ValueError):
    """The rules forbid this action now. The game is unchanged."""


class RecordError(ValueError):
    """A file is not a game record that this release can open, or a game is too long for one."""


def describe_error(error: BaseException) -> str:
    """One line for a widget to show."""
    return f"{type(error).__name__}: {error}"[:500]
