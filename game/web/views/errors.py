"""Error pages in the site's style. They need no Redis, no session and no header of the request."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext


def bad_request(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    if request.path.startswith("/api/"):
        message = gettext("That request could not be read. Send a short query or a JSON object.")
        refusal = {"code": "bad_message", "message": message}
        return JsonResponse(refusal, status=HTTPStatus.BAD_REQUEST)
    return _page(
        HTTPStatus.BAD_REQUEST,
        gettext("That request could not be read"),
        gettext(
            "Check the address and try again. If you run this site and reached it by a new "
            "name, add that name to GOLF_ALLOWED_HOSTS."
        ),
    )


def forbidden(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    return _page(
        HTTPStatus.FORBIDDEN, gettext("Out of bounds"), gettext("This page is not open to you.")
    )


def not_found(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    return _page(
        HTTPStatus.NOT_FOUND,
        gettext("Page not found"),
        gettext("There is nothing at this address. The link may be mistyped or cut short."),
    )


def server_error(request: HttpRequest) -> HttpResponse:
    return _page(
        HTTPStatus.INTERNAL_SERVER_ERROR,
        gettext("Something went wrong on our side"),
        gettext("Every move that was confirmed is saved. Try again in a moment."),
    )


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = gettext(
        "Nothing was changed. Reload the page and try again, "
        "and check that your browser allows cookies for this site."
    )
    if request.path.startswith("/api/"):
        refusal = {"code": "not_allowed", "message": message}
        return JsonResponse(refusal, status=HTTPStatus.FORBIDDEN)
    return _page(HTTPStatus.FORBIDDEN, gettext("That request could not be verified"), message)


def _page(status: HTTPStatus, heading: str, message: str) -> HttpResponse:
    page = render_to_string("problem.html", {"heading": heading, "message": message})
    return HttpResponse(page, status=status)
