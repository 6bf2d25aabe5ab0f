from django.urls import URLPattern, URLResolver, include, path

from table.editor import views as editor
from table.forms.rolling import Opener
from table.views import again, awards, blows, calls, cast, corrections, fights, pages, rolling, scenes, story

of_check = [
    path("", rolling.check, {"opener": Opener.SHEET}, name=Opener.SHEET.value),
    path("apart/", rolling.check, {"opener": Opener.APART}, name=Opener.APART.value),
    path("answer/", rolling.check, {"opener": Opener.BANNER}, name=Opener.BANNER.value),
    path("pick/", rolling.check, {"opener": Opener.DASHBOARD}, name=Opener.DASHBOARD.value),
    path("at-once/", rolling.answer, name="answer"),
]

of_roll = [
    path("correct/", corrections.correct, name="correct"),
    path("again/", again.again, name="again"),
    path("void/", corrections.void, name="void"),
    path("reward/", corrections.reward, name="reward"),
    path("defence/", corrections.defence, name="defence"),
    path("defend/", blows.defend, name="defend"),
    path("damage-dice/", blows.damage_dice, name="damage-dice"),
    path("damage/", blows.damage, name="blow-damage"),
    path("target/", blows.retarget, name="retarget"),
    path("blow/<slug:verb>/", blows.one_tap, name="blow-tap"),
    path("contest/", story.challenge, name="challenge"),
    path("do/<slug:verb>/", corrections.one_tap, name="change-roll"),
]

in_campaign: list[URLPattern | URLResolver] = [
    path("", pages.table, name="table"),
    path("poll/", pages.poll, name="poll"),
    path("older/", pages.older, name="older"),
    path("tiles/", pages.more_tiles, name="more-tiles"),
    path("grid/", pages.skill_grid, name="grid"),
    path("free-roll/", rolling.free, name="free-roll"),
    path("characters/<slug:uid>/", pages.table, name="character"),
    path("characters/<slug:uid>/roll/", include(of_check)),
    path("characters/<slug:uid>/strike/", blows.strike, name="strike"),
    path("characters/<slug:uid>/defence/", blows.usual_defence, name="usual-defence"),
    path("characters/<slug:uid>/free-roll/", rolling.free, name="free-roll"),
    path("characters/<slug:uid>/make-npc/", cast.set_npc, {"is_npc": True}, name="make-npc"),
    path("characters/<slug:uid>/make-playable/", cast.set_npc, {"is_npc": False}, name="make-playable"),
    path("characters/<slug:uid>/retire/", cast.retire, name="retire-character"),
    path("characters/<slug:uid>/end-turn/", fights.end_turn, name="end-turn"),
    path("characters/<slug:uid>/in-fight/", fights.menu, name="fighter-menu"),
    path("characters/<slug:uid>/delete/", cast.delete, name="delete-character"),
    path("rolls/<slug:uid>/", include(of_roll)),
    path("calls/", calls.ask, name="ask"),
    path("calls/<slug:uid>/", calls.more_awaited, name="more-awaited"),
    path("calls/<slug:uid>/<slug:verb>/", calls.change, name="change-call"),
    path("scene/title/", scenes.title, name="scene-title"),
    path("scene/situation/", scenes.situation, name="scene-situation"),
    path("scene/clock/", scenes.clock, name="scene-clock"),
    path("scene/<slug:uid>/<slug:verb>/", scenes.one_tap, name="change-scene"),
    path("scene/<slug:uid>/calls/<slug:call>/<slug:verb>/", scenes.tally, name="tally"),
    path("rules/edit/", editor.edit, name="rules-editor"),
    path("rules/load/", editor.load, name="load-rules"),
    path("lines/", story.narrate, name="narrate"),
    path("lines/<int:line>/<slug:verb>/", story.change_line, name="change-line"),
    path("", include("table.preparation.urls")),
    path("award/", awards.award, name="award"),
    path("camp/", calls.camp, name="camp"),
    path("muster/", fights.muster, name="muster"),
    path("initiative/", fights.initiative, name="initiative"),
    path("several/", fights.several, name="several"),
    path("fight/<slug:verb>/", fights.fight, name="fight"),
    path("fight/<slug:uid>/<slug:verb>/", fights.fighter, name="fighter"),
]

urlpatterns = [
    path("c/<slug:campaign>/", include(in_campaign)),
    path("wall/<slug:token>/", pages.wall, name="wall"),
    path("wall/<slug:token>/poll/", pages.wall_poll, name="wall-poll"),
]
