from django.http import HttpRequest, JsonResponse
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe


@require_safe
def manifest(request: HttpRequest) -> JsonResponse:
    """Lets a phone add Prival to its home screen."""
    icons = [
        {"src": static(f"img/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png"} for size in (192, 512)
    ]
    colours = dict.fromkeys(("background_color", "theme_color"), "#0c1315")
    return JsonResponse(
        {"name": _("Prival"), "start_url": "/", "display": "standalone", "icons": icons, **colours},
        content_type="application/manifest+json",
    )
