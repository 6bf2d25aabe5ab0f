from django.urls import include, path

from rolls.history import views

in_campaign = [
    path("history/", views.history, name="history"),
    path("history/nights/", views.nights, name="nights"),
    path("history/nights/<slug:uid>/recap/", views.recap, name="recap"),
    path("history/statistics/", views.statistics, name="statistics"),
    path("history/rolls.<slug:format>", views.export, name="export-rolls"),
    path("rolls/<slug:uid>/", views.roll_page, name="roll-page"),
]

urlpatterns = [path("c/<slug:campaign>/", include(in_campaign))]
