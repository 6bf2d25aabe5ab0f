from django.urls import path

from prival.reach import views

urlpatterns = [
    path("reach/", views.reach, name="reach"),
    path("reach/visits/", views.visits, name="reach-visits"),
]
