"""The ASGI application. Import it only once Django is set up, as `prival serve` does."""

from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.urls import re_path
from servestatic import ServeStaticASGI

from prival.server.limits import SocketLimits
from prival.server.proxy import BehindProxy
from prival.server.workers import Workers
from prival.urls import socket_urlpatterns


async def refuse_socket(scope: Any, receive: Any, send: Any) -> None:
    await send({"type": "websocket.close"})


router = ProtocolTypeRouter(
    {
        "http": ServeStaticASGI(Workers(), root=settings.STATIC_ROOT, prefix=settings.STATIC_URL),
        "websocket": SocketLimits(URLRouter([*socket_urlpatterns, re_path("", refuse_socket)])),  # type: ignore[arg-type, list-item]
    }
)
application = BehindProxy(router)
