from django.urls import URLPattern, URLResolver, include, path

from table.preparation import bestiary_views, views

of_plan = [
    path("title/", views.title, name="plan-title"),
    path("notes/", views.notes, name="plan-notes"),
    path("situation/", views.situation, name="plan-situation"),
    path("clock/", views.clock, name="plan-clock"),
    path("start/", views.start, name="start-plan"),
    path("copy/", views.copy, name="copy-plan"),
    path("delete/", views.delete, name="delete-plan"),
    path("cast/<slug:entry>/", views.cast, name="plan-cast"),
    path("remove/<slug:part>/", views.remove, name="plan-remove"),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("preparation/", views.page, name="preparation"),
    path("new-plan/", views.title, name="new-plan"),
    path("plans/<slug:uid>/", include(of_plan)),
    path("bestiary/quick/", bestiary_views.add_quick, name="quick-entry"),
    path("bestiary/<slug:entry>/bring/", bestiary_views.bring, name="bring-entry"),
    path("bestiary/<slug:entry>/delete/", bestiary_views.delete, name="delete-entry"),
    path("characters/<slug:uid>/duplicate/", bestiary_views.duplicate, name="duplicate-npc"),
    path("characters/<slug:uid>/to-bestiary/", bestiary_views.save, name="save-npc"),
    path("clear-defeated/", bestiary_views.clear_defeated, name="clear-defeated"),
]
