from django.contrib import admin
from django.urls import include, path
from django.utils.translation import gettext_lazy as _
from django.views.i18n import set_language

from prival.demo.links import demo_sign_in
from prival.manifest import manifest
from prival.server.health import healthz
from table.live.socket import TableSocket

admin.site.site_header = admin.site.site_title = _("Prival")

handler400 = "prival.server.errors.bad_request"
handler403 = "prival.server.errors.forbidden"
handler404 = "prival.server.errors.not_found"
handler500 = "prival.server.errors.server_error"

urlpatterns = [
    path("", include("campaigns.urls")),
    path("", include("characters.urls")),
    path("", include("table.urls")),
    path("", include("characters.importing.urls")),
    path("", include("prival.archive.urls")),
    path("", include("prival.reach.urls")),
    path("", include("rolls.history.urls")),
    path("", include("table.reference.urls")),
    path("manifest.json", manifest, name="manifest"),
    path("healthz", healthz, name="healthz"),
    path("admin/", admin.site.urls),
    path("demo/<str:token>/", demo_sign_in, name="demo"),
    path("language/", set_language, name="language"),
]

socket_urlpatterns = [
    path("c/<slug:campaign>/socket/", TableSocket.as_asgi(), name="socket"),  # type: ignore[arg-type]
    path("wall/<slug:token>/socket/", TableSocket.as_asgi(), name="wall-socket"),  # type: ignore[arg-type]
]
