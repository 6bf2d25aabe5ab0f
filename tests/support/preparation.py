"""The bestiary and prepared scenes, made through their routes."""


def add_entry(table, name="Зверолюд", **fields):
    table.gm.do("quick-entry", **{"name": name, "flat": 6, "max_hit_points": 7} | fields)
    return table.campaign.characters.filter(in_bestiary=True).latest("pk")


def add_plan(table, title="Засада", cast=None, hidden=(), **fields):
    table.gm.do("new-plan", title=title, **fields)
    scene = table.campaign.scenes.latest("pk")
    for entry, count in (cast or {}).items():
        table.gm.do("plan-cast", scene, entry, count=count, is_hidden=entry in hidden)
    scene.refresh_from_db()
    return scene


def npcs_in_play(table):
    return list(table.campaign.characters.filter(is_npc=True, retired=False).order_by("pk"))
