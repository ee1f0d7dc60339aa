"""Imported before a visitor's kernel, to make that start sooner."""

import sys
import types

# IPython imports its terminal for the sake of `embed`, and that is a third of all its code.
_terminal = sys.modules["IPython.terminal.embed"] = types.ModuleType("IPython.terminal.embed")
vars(_terminal)["embed"] = None

# The page keeps bytecode for the next visit.
sys.dont_write_bytecode = False
