"""The kernel's one subprocess for the lab, whose imports and compiling hold the GIL for seconds."""

from ...core.jobs import Subprocess

LAB_PROCESS = Subprocess(preload="coinrush_widget.lab")
