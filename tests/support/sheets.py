"""Gear and the table's own counters, made as a GM makes them."""

from characters import counting, gear, items


def add_item(table, character, name, **fields):
    return gear.add(table.gm.viewer, character.uid, {"name": name} | fields)


def add_counter(table, name, **fields):
    return counting.save_counter(table.gm.viewer, {"name": name} | fields)


def gear_of(character):
    character.refresh_from_db()
    return items.load(character.gear)


def stock(character):
    return {item.name: item.quantity for item in gear_of(character)}


def count_of(character, key):
    character.refresh_from_db()
    return character.counts.get(key, 0)


def history(person, character):
    return [
        " ".join(each.get_text(" ").split()) for each in person.page("sheet-history", character).select("[data-change]")
    ]
