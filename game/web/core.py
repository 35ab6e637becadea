"""The commands, routes and wording that belong to no feature."""

from game.play import levels
from game.web.feature import Feature
from game.web.socket.commands import coaching, games, moves, sync
from game.web.views import account, devices, enter, health, pages, passkeys
from game.web.wording import coaching as coaching_wording
from game.web.wording import names, play, server

CORE = Feature(
    handlers=[games.handle, moves.handle, sync.handle, coaching.handle],
    urlpatterns=[
        *pages.urlpatterns,
        *account.urlpatterns,
        *devices.urlpatterns,
        *passkeys.urlpatterns,
        *enter.urlpatterns,
        *health.urlpatterns,
    ],
    wording=[play.WORDING, coaching_wording.WORDING, names.WORDING, server.WORDING],
    tasks=[levels.prepare_first_deals],
)
