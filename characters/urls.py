from django.urls import URLPattern, URLResolver, include, path

from characters.views import conditions, counters, gear, printing, sheets, skills, starting, table_counters

of_item = [
    path("", gear.actions, name="item"),
    path("edit/", gear.edit, name="edit-item"),
    path("count/", gear.count, name="count-item"),
    path("stow/", gear.stow, name="stow-item"),
    path("give/", gear.give, name="give-item"),
    path("remove/", gear.remove, name="remove-item"),
]

of_character: list[URLPattern | URLResolver] = [
    path("edit/", sheets.edit, name="edit-character"),
    path("history/", sheets.changes, name="sheet-history"),
    path("print/", printing.print_sheet, name="print-sheet"),
    path("pick/", sheets.pick, name="pick-character"),
    path("hand-over/", sheets.hand_over, name="hand-over"),
    path("counters/<slug:key>/", counters.typed_amount, name="counter"),
    path("counters/<slug:key>/step/", counters.step, name="counter-step"),
    path("switches/<slug:key>/", counters.switch, name="switch"),
    path("notes/", sheets.notes, name="notes"),
    path("new-item/", gear.edit, name="new-item"),
    path("gear/<slug:item>/", include(of_item)),
    path("pin/", counters.pin, name="pin"),
    path("conditions/", conditions.add, name="add-condition"),
    path("conditions/<slug:condition>/remove/", conditions.remove, name="remove-condition"),
    path("conditions/<slug:condition>/reveal/", conditions.reveal, name="reveal-condition"),
]

in_campaign: list[URLPattern | URLResolver] = [
    path("skills/", skills.skills, name="skills"),
    path("skills/<slug:slug>/", skills.skills, name="edit-skill"),
    path("counters/", table_counters.settings, name="table-counters"),
    path("counters/<slug:key>/", table_counters.settings, name="table-counter"),
    path("example-skills/", skills.example_set, name="example-set"),
    path("rules-file/", starting.download_rules, name="rules-file"),
    path("characters/", sheets.index, name="characters"),
    path("new-character/", sheets.create, name="new-character"),
    path("new-npc/", sheets.create, {"is_npc": True}, name="new-npc"),
    path("bestiary/new/", sheets.create, {"is_npc": True, "in_bestiary": True}, name="new-entry"),
    path("quick-npcs/", sheets.quick_npcs, name="quick-npcs"),
    path("characters/<slug:uid>/", include(of_character)),
]

urlpatterns = [
    path("new/", starting.new_campaign, name="new-campaign"),
    path("c/<slug:campaign>/", include(in_campaign)),
]
