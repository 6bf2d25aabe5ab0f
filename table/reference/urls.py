from django.urls import path

from table.reference import views

urlpatterns = [
    path("c/<slug:campaign>/rules/", views.rules_page, name="rules"),
]
