"""The Coin Rush board as City Tour shows it: with a goal, emblems and shuffles."""

from collections.abc import Callable, Mapping
from typing import Any

from ...core.errors import IllegalMoveError
from ...core.flags import has_flag
from ...kit.widget import Intent, Refusal
from ...rush.widget.board import CoinRush
from ...rush.widget.score_keeper import TUTORIAL_FLAG
from .. import Run, TourError

PLAYING_INTENTS = ("move", "deal", "undo", "redo", "hint", "shuffle", "new_game")


class RunBoard(CoinRush):
    """It shows one run after another. Their games must share its lock."""

    def __init__(self, run: Run, shuffles: int, restart: Callable[[], None]) -> None:
        self._run = run
        self._shuffles = shuffles
        self._restart = restart
        super().__init__(run.game)

    def show_run(self, run: Run) -> None:
        self._run = run
        # Another board may have offered the tutorial while this one waited.
        with self._keeping._reporting("statistics"):
            self._keeping.is_first_play &= not has_flag(TUTORIAL_FLAG)
        self._keeping.switch_to(run.game)
        self._follow(run.game)

    def show_shuffles(self, shuffles: int) -> None:
        is_change, self._shuffles = shuffles != self._shuffles, shuffles
        # During an intent, a state of its own would answer it ahead of its result.
        if is_change and not self._intent:
            self._publish()

    def new_game(self, seed: int | None = None) -> None:
        self._restart()

    def _change_scene(self) -> None:
        self._assets = {"emblems": [emblem.art for emblem in self._run._emblems]}
        super()._change_scene()

    def _describe(self) -> dict[str, Any]:
        if self._tutorial:
            return super()._describe()
        run = self._run
        return super()._describe() | {
            "run": {
                "goal": vars(run.goal),
                "progress": run.progress,
                "dealsLeft": run.deals_left,
                "stars": run._stars_in_reach,
                "starMoves": {2: run._plan.two_stars, 3: run._plan.three_stars}.get(
                    run._stars_in_reach
                ),
                "shuffles": self._shuffles,
                "outcome": run._tally.outcome,
            }
        }

    def _intent_handlers(self) -> Mapping[str, Callable[[Intent], object]]:
        handlers = {**super()._intent_handlers(), "shuffle": self._shuffle}
        refused = ["autoplay"]
        if self._run._tally.outcome and not self._tutorial:
            refused += PLAYING_INTENTS  # Quick play may have more on its way.
        return {kind: handler for kind, handler in handlers.items() if kind not in refused}

    def _shuffle(self, intent: Intent) -> None:
        self._intents.require(intent, True)
        try:
            self._run.shuffle()
        except IllegalMoveError:
            raise Refusal("sorted") from None
        except TourError:
            raise Refusal("noShuffle") from None
