from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from prival.reach.gate import gate


class TunnelMiddleware:
    """Keeps an https tunnel's visitors on https, and leaves the local address as it is.

    The address may be someone else's tomorrow, so browsers are told nothing lasting: no HSTS, no permanent redirect.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        tunnel = gate.tunnel
        if tunnel != f"https://{request.META.get('HTTP_HOST')}":
            return self.get_response(request)
        if not request.is_secure():
            return HttpResponseRedirect(tunnel + request.get_full_path(), preserve_request=True)
        response = self.get_response(request)
        for cookie in response.cookies.values():
            cookie["secure"] = True
        return response
