import pytest
from django.urls import reverse

from characters.importing.limits import UPLOAD
from prival.server.limits import body_limit


@pytest.mark.parametrize(("route", "args"), [("import-party", ["abc"]), ("admin:characters_skill_import", [])])
def test_the_server_lets_through_every_table_that_the_importer_takes(route, args):
    assert body_limit(reverse(route, args=args)) > UPLOAD.most
