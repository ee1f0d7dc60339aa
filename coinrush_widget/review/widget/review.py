"""The widget that shows a game as luck and skill."""

from collections.abc import Callable
from typing import Any

import anywidget
from typing_extensions import Unpack

from ...core.checks import short_repr, whole_number
from ...core.rng import MAX_SEED
from ...kit.widget import GameWidget, ViewOptions
from ...rush.game import Game
from ...rush.widget.state import with_still_picture
from .session import ReviewSession


class Review(GameWidget[ReviewSession]):
    """`lab.review(game, seed=seed)` to look through, with the turns that cost most to try again.

    It shows `game` as it is now, and changes nothing in it. For an unfinished game, it is a hint.
    """

    # A synced trait, so that embedding the review in a page takes the tray along.
    _tray = anywidget.WidgetTrait().tag(sync=True)

    def __init__(self, game: Game, *, seed: int = 0, **options: Unpack[ViewOptions]) -> None:
        if not isinstance(game, Game):
            raise TypeError(
                "Review needs a Game, such as board.game or Game.load(path), "
                f"not {short_repr(game)}"
            )
        session = ReviewSession(game, whole_number("seed", seed, 0, MAX_SEED, ValueError))
        self._tray = tray = GameWidget(session.tray)
        session.tray_id = f"anywidget:{tray.model_id}"
        session.until_closed(tray.close)
        super().__init__(session, **options)
        if not session.no_lab:
            game.note_assist("hint")

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return with_still_picture(super()._repr_mimebundle_(**options), self.session.tray.position)


def open_on_a_board(game: Game, on_back: Callable[[], None], **look: Unpack[ViewOptions]) -> Review:
    review = Review(game, **look)
    review.session.on_back = on_back
    return review
