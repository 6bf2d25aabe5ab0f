from django.http import Http404
from django.urls import path


def missing(*args: object, **kwargs: object) -> None:
    raise Http404


urlpatterns = [
    path("c/<slug:campaign>/history/", missing, name="history"),
]
