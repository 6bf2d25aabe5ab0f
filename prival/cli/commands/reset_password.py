import argparse
import secrets

from django.core.management import CommandError

from campaigns.accounts import recheck_access
from campaigns.models import Link, User
from campaigns.text import fold
from prival.server.startup import require_database
from prival.terminal import gettext as _


def run(options: argparse.Namespace) -> None:
    require_database()
    user = User.objects.filter(key=fold(options.name), is_guest=False).first()
    if user is None:
        hosts = ", ".join(User.objects.filter(is_superuser=True).values_list("username", flat=True))
        message = _("There is no account named %(name)r. Hosts: %(hosts)s.")
        raise CommandError(message % {"name": options.name, "hosts": hosts or _("none yet")})
    password = secrets.token_urlsafe(12)
    user.set_password(password)
    user.save()
    Link.objects.filter(user=user).delete()
    recheck_access(user.pk)
    done = _("%(name)s is signed out everywhere, and can change this on the account page. The new password:")
    print(done % {"name": user.username})
    print(password)
