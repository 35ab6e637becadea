"""The site's addresses. docs/protocol.md says which are public."""

from game.app import FEATURES
from game.web.views import discovery

urlpatterns = [
    *(pattern for feature in FEATURES for pattern in feature.urlpatterns),
    *discovery.urlpatterns,
]
