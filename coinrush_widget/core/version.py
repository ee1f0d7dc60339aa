"""The package's version, which the build and the lab's results read."""

__version__ = "0.2.0"
