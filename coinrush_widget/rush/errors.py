"""Pickled errors of earlier releases name this module."""

from ..core.errors import ConfigError, IllegalMoveError, RecordError

__all__ = ["ConfigError", "IllegalMoveError", "RecordError"]
