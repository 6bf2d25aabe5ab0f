from django.urls import include, path

from prival.archive import views

in_campaign = [
    path("data/", views.data, name="campaign-data"),
    path("data/campaign.jsonl.gz", views.export, name="export-campaign"),
    path("data/archive/", views.archive, {"archived": True}, name="archive-campaign"),
    path("data/bring-back/", views.archive, {"archived": False}, name="unarchive-campaign"),
]

urlpatterns = [
    path("restore/", views.restore, name="restore-campaign"),
    path("c/<slug:campaign>/", include(in_campaign)),
]
