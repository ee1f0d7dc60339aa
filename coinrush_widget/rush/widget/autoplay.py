"""A bot playing in the background, so that the kernel stays free."""

from collections.abc import Callable

from ...core.acting import atomic
from ...core.checks import real_number
from ...core.scheduler import Task, Work
from ...kit.session import Pacing
from ..bots.play import play_choice
from ..bots.simple import Bot
from ..bots.table import parse_bot
from ..game import Game, copy_for_bot, note_assist, timeline_of
from ..position import Position

SLOWEST, FASTEST = 0.1, 50.0


def parse_speed(speed: object) -> float:
    return real_number("speed (actions a second)", speed, SLOWEST, FASTEST, ValueError)


def on_a_budget(bot: str | Bot, moves_per_deal: int) -> Bot:
    """Wrap `bot` so that it deals after `moves_per_deal` moves, as it does in the lab."""
    choose = parse_bot(bot).as_function(moves_per_deal)

    def take_turn(game: Game) -> tuple[int, int] | None:
        return choose(game) if timeline_of(game).position.moves_allowed(moves_per_deal) else None

    return take_turn


class Autoplay:
    """Plays `game` with `bot`. `on_end` is called at the end, with the error if the bot fails."""

    @atomic
    def __init__(
        self,
        game: Game,
        bot: Bot,
        speed: float,
        pacing: Pacing,
        on_end: Callable[["Autoplay", BaseException | None], None],
    ) -> None:
        self.speed = speed
        self._game = game
        self.bot = bot
        self._pacing = pacing
        self._on_end = on_end
        self._task = Task("autoplay", self._play())
        self._take_back_assist = note_assist(game, "bot")

    @atomic
    def stop(self) -> None:
        """Stop the bot. An action that it is still thinking about will not be played."""
        self._task.cancel()

    def _play(self) -> Work:
        while not self._game.over:
            yield 1 / self.speed
            while self._pacing.is_page_behind:
                yield 1 / FASTEST
            try:
                self._take_turn()
            except BaseException as error:  # Even a bot's `sys.exit()`.
                self._fail(error)
                return
        self._on_end(self, None)

    def _take_turn(self) -> None:
        # The bot thinks about a copy, without the lock, so that a slow one stalls nobody.
        copy = copy_for_bot(self._game)
        position = timeline_of(copy).position
        if not position.over:
            self._play_if_current(None if position.moves_left == 0 else self.bot(copy), position)

    @atomic
    def _play_if_current(self, choice: object, position: Position) -> None:
        if timeline_of(self._game).position is position and not self._task.is_cancelled:
            play_choice(self._game, choice)

    @atomic
    def _fail(self, error: BaseException) -> None:
        if not self._task.is_cancelled:
            self._take_back_assist()  # A bot that fails on its first turn has not helped.
        self._on_end(self, error)
