"""Old module names that released pickles hold, and where their contents live now."""

import importlib
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "core.database": "core.store",
    "core.faults": "core.errors",
    "lab.collection": "lab.classroom.collection",
    "lab.experiment": "lab.running.experiment",
    "lab.gym.batch": "lab.gym.vector",
    "lab.hand_ins": "lab.classroom",
    "lab.hand_ins.collection": "lab.classroom.collection",
    "lab.hand_ins.students": "lab.classroom.students",
    "lab.policies": "lab.running.policies",
    "lab.results.saved": "lab.results.tables",
    "lab.runs": "lab.simulation",
    "lab.sensitivities": "lab.tuning.sensitivity",
    "lab.tunings": "lab.tuning.tune",
    "lens.trial": "lens.hunt",
    "rush.bot_types": "rush.bots.table",
    "rush.errors": "core.errors",
    "rush.puzzle": "rush.puzzles.puzzle",
    "tour.rewards": "tour.albums",
}


class _OldNames:
    """An import hook that makes each old name an alias of the new module, when it is asked for."""

    def find_spec(self, name: str, *_where: object) -> ModuleSpec | None:
        package, _, inner = name.partition(".")
        return ModuleSpec(name, self) if package == __package__ and inner in MOVED else None  # type: ignore[arg-type]

    def create_module(self, _spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        new_name = MOVED[module.__name__.partition(".")[2]]
        sys.modules[module.__name__] = importlib.import_module(f".{new_name}", __package__)


def install() -> None:
    # First, or a module of a moved package would be loaded again under its old name.
    sys.meta_path.insert(0, _OldNames())
