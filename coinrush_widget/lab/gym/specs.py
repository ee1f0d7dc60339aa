"""Keeping an environment's spec fit for `to_json()`, whatever its arguments were given as."""

from copy import copy
from enum import Enum
from typing import Any

import numpy as np


class PlainSpec:
    """Gymnasium sets `spec` after making the environment, with the arguments as they came."""

    @property
    def spec(self) -> Any:
        return vars(self).get("spec")

    @spec.setter
    def spec(self, spec: Any) -> None:
        if spec is not None:
            spec = copy(spec)
            spec.kwargs = _plain(spec.kwargs)
        vars(self)["spec"] = spec


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, Enum):
        return value.value
    return value.item() if isinstance(value, np.generic) else value
