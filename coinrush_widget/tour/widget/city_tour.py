"""City Tour's widget: its screens, and the board on which runs are played."""

import os

from typing_extensions import Unpack

from ...kit.backports import reference_to, widget_trait
from ...kit.widget import GameWidget, ViewOptions
from ..run import Run
from ..tour import DEFAULT_PROFILE, Tour
from .session import TourSession


class CityTour(GameWidget[TourSession]):
    """The Coin Rush campaign of the player named `profile`. It takes the arguments of `Tour`.

    It follows changes to the profile from any kernel. `language` and `theme` are traits.
    """

    # A synced trait, so that embedding the tour in a page takes the board along.
    _board = widget_trait()

    def __init__(
        self,
        profile: str = DEFAULT_PROFILE,
        *,
        cities: str | os.PathLike[str] | None = None,
        **options: Unpack[ViewOptions],
    ) -> None:
        session = TourSession(Tour(profile, cities=cities))
        self._board = board = GameWidget(session.board)
        session.board_id = reference_to(board)
        session.until_closed(board.close)
        super().__init__(session, **options)

    @property
    def tour(self) -> Tour:
        """The `Tour` that is shown. The screens follow what any `Tour` does to its profile."""
        return self._session.tour

    @property
    def run(self) -> Run | None:
        """The run on the board, if any. The widget finishes it as soon as it is won."""
        return self._session.run
