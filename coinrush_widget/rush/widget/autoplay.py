"""A bot playing on a thread of its own, so that the kernel stays free."""

import threading
from collections.abc import Callable

from ...core.checks import real_number
from ..bots import Bot, play_choice
from ..game import Game

SLOWEST, FASTEST = 0.1, 50.0


def parse_speed(speed: object) -> float:
    return real_number("speed (actions a second)", speed, SLOWEST, FASTEST, ValueError)


class Autoplay:
    def __init__(
        self,
        game: Game,
        bot: Bot,
        speed: float,
        on_end: Callable[["Autoplay", Exception | None], None],
    ) -> None:
        self.speed = speed
        self._game = game
        self._bot = bot
        self._on_end = on_end
        self._stopped = threading.Event()
        threading.Thread(target=self._run, name="coinrush-autoplay", daemon=True).start()

    def stop(self) -> None:
        """Called with the game's lock held, no further action lands."""
        self._stopped.set()

    def _run(self) -> None:
        try:
            while not self._game.over and not self._stopped.wait(1 / self.speed):
                self._take_turn()
        except Exception as error:
            self._on_end(self, error)
        else:
            self._on_end(self, None)

    def _take_turn(self) -> None:
        # The bot thinks about a copy, without the lock, so that a slow one stalls nobody.
        copy = self._game.copy()
        position = copy.timeline.position
        choice = self._bot(copy)
        with self._game._lock:
            if self._game.timeline.position is position and not (
                self._stopped.is_set() or position.over
            ):
                play_choice(self._game, choice)
