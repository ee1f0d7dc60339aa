"""A master that knows one set of rules, as one from `lab.train` does, without the training."""

from dataclasses import replace
from pathlib import Path

from coinrush_widget import Master

TAUGHT_PATH = Path(__file__).parents[1] / "samples" / "v1" / "rush.master"


def taught(config, width=2):
    return replace(Master.load(TAUGHT_PATH), config=config, width=width)
