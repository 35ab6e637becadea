"""The site's addresses. docs/protocol.md says which are public."""

from django.urls import path

from game.views import api, discovery, guide, pages, rounds

urlpatterns = [
    path("", pages.board, name="board"),
    path("deal/<str:number>/", pages.deal, name="deal"),
    path("game/<slug:game>/", pages.game, name="game"),
    path("review/<slug:game>/", pages.review, name="review"),
    path("daily/", pages.daily, name="daily"),
    path("daily/<str:date>/", pages.daily, name="daily-date"),
    path("daily/<str:date>/<str:rules>/", pages.daily_game, name="daily-game"),
    path("round/", rounds.new_round, name="round-new"),
    path("round/<str:code>/", rounds.scorecard, name="round"),
    path("round/<str:code>/play/", rounds.hole, name="round-play"),
    path("stats/", pages.stats, name="stats"),
    path("transfer/", pages.transfer, name="transfer"),
    path("api/stats/", api.stats),
    path("api/stats/reset/", api.reset),
    path("api/progress/", api.own_progress),
    path("api/daily/<str:date>/<str:rules>/", api.daily),
    path("api/name/", api.rename),
    path("api/transfer/", api.offer_transfer),
    path("api/transfer/redeem/", api.redeem_transfer),
    path("api/export/", api.export),
    path("api/erase/", api.erase),
    path("healthz", api.healthz, name="healthz"),
    *guide.urlpatterns,
    *discovery.urlpatterns,
]
