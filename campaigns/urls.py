from django.urls import include, path

from campaigns.views import accounts, arrival, settings, words

in_campaign = [
    path("settings/", settings.general, name="settings"),
    path("word/", words.own_word, name="word"),
    path("people/", settings.people, name="people"),
    path("people/<int:seat>/<slug:verb>/", settings.change_seat, name="change-seat"),
    path("links/<slug:verb>/", settings.change_links, name="change-links"),
]

urlpatterns = [
    path("", accounts.home, name="home"),
    path("sign-in/", accounts.sign_in, name="sign-in"),
    path("sign-up/", arrival.sign_up, name="sign-up"),
    path("sign-out/", accounts.sign_out, name="sign-out"),
    path("account/", accounts.account, name="account"),
    path("account/device/", accounts.device_link, name="device-link"),
    path("account/invite/", accounts.gm_link, name="gm-link"),
    path("theme/", accounts.set_theme, name="theme"),
    path("join/<slug:token>/", arrival.join, name="join"),
    path("join/<slug:token>/back/", words.come_back, name="come-back"),
    path("link/<slug:token>/", arrival.open_link, name="link"),
    path("link/<slug:token>/share/", arrival.share_link, name="share-link"),
    path("c/<slug:campaign>/", include(in_campaign)),
]
