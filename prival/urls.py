from django.contrib import admin
from django.urls import include, path
from django.utils.translation import gettext_lazy as _
from django.views.i18n import set_language

from prival.demo.links import demo_sign_in
from prival.health import healthz
from prival.manifest import manifest
from rolls.live.socket import TableSocket

admin.site.site_header = admin.site.site_title = _("Prival")

handler400 = "prival.errors.bad_request"
handler403 = "prival.errors.forbidden"
handler404 = "prival.errors.not_found"
handler500 = "prival.errors.server_error"

urlpatterns = [
    path("", include("campaigns.urls")),
    path("", include("characters.urls")),
    path("", include("rolls.urls")),
    path("", include("characters.importing.urls")),
    path("", include("rolls.archive.urls")),
    path("", include("rolls.history.urls")),
    path("", include("rolls.reference.urls")),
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
