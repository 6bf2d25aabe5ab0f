from django.urls import path

from characters.importing import views

urlpatterns = [
    path("c/<slug:campaign>/import/", views.choose_table, name="import-party"),
    path("c/<slug:campaign>/import/preview/", views.preview, name="import-preview"),
    path("c/<slug:campaign>/party.<slug:format>", views.export_party, name="export-party"),
]
