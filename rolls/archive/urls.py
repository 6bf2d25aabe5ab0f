from django.http import Http404
from django.urls import path


def missing(*args: object, **kwargs: object) -> None:
    raise Http404


urlpatterns = [
    path("c/<slug:campaign>/data/", missing, name="campaign-data"),
    path("restore/", missing, name="restore-campaign"),
    path("c/<slug:campaign>/characters/<slug:uid>/print/", missing, name="print-sheet"),
]
