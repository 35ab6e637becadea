from django.urls import include, path
from django.views.decorators.csrf import csrf_exempt
from django.views.generic import TemplateView
from django.views.i18n import set_language

from golfsite import offline

urlpatterns = [
    path("service-worker.js", offline.service_worker),
    path("offline/", TemplateView.as_view(template_name="offline.html")),
    # The guide sets no cookie, so its switch has no token. A forged request changes only words.
    path("language/", csrf_exempt(set_language)),
    path("", include("game.urls")),
]

handler400 = "game.web.views.errors.bad_request"
handler403 = "game.web.views.errors.forbidden"
handler404 = "game.web.views.errors.not_found"
handler500 = "game.web.views.errors.server_error"
