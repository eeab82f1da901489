"""Keeps a page supplied with its words, and with numbers that follow the scene."""

from PySide6.QtCore import QObject, Signal

from normviz._app.player.page import Page
from normviz._app.session import Session
from normviz._app.worker import Subscription
from normviz._base.errors import describe
from normviz._base.text import tr
from normviz._model.queries import Queries
from normviz._model.request import Request
from normviz._model.scene import Scene
from normviz._views.narration import Narration, bare_narration, follows_scene, narration


class Narrator(QObject):
    told = Signal()  # the page has its numbers

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._page: Page | None = None
        self._follows = False
        self._bare: Narration | None = None
        self._failure: str | None = None  # None until the numbers have come or failed
        self._words: Subscription[Narration] = Subscription(session.worker)
        self._words.delivered.connect(self._take_bare)
        self._numbers = Subscription(session.worker, self._request)
        self._numbers.delivered.connect(self._take_told)
        self._numbers.failed.connect(self._take_failure)

    def tell(self, page: Page | None) -> None:
        """Submit to the worker afterwards."""
        self._numbers.follow(None)
        self._numbers.fetch(None)
        self._page, self._bare, self._failure = page, None, None
        self._follows = page is not None and follows_scene(page.slide)
        self._words.fetch(None if page is None else bare_narration(page.slide))
        if page is not None:
            self._numbers.fetch(narration(page.slide))

    def follow(self, scene: Scene) -> None:
        if self._follows:
            self._numbers.follow(scene)

    def _request(self, queries: Queries) -> Request[Narration]:
        assert self._page is not None
        return narration(self._page.slide, queries.scene)

    def _take_bare(self, bare: Narration) -> None:
        self._bare = bare
        if self._page is not None and self._failure != "":
            self._page.show_words(bare, bare=True, notice=self._failure or "")

    def _take_told(self, told: Narration) -> None:
        self._failure = ""
        if self._page is not None:
            self._page.show_words(told)
            self.told.emit()

    def _take_failure(self, error: Exception) -> None:
        """The last numbers would no longer be true."""
        self._failure = tr("The numbers in this text are missing. {cause}").format(cause=describe(error))
        if self._bare is not None:
            self._take_bare(self._bare)
