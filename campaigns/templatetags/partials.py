"""Django's `include`, except that `only` keeps what says who is looking."""

from django import template
from django.template.base import Parser, Token
from django.template.loader_tags import IncludeNode, do_include

# Tags such as `table_url` and `intent` read these, so nearly every partial would have to list them.
EVERYWHERE = ("viewer", "request", "csrf_token")

register = template.Library()


@register.tag
def include(parser: Parser, token: Token) -> IncludeNode:
    node = do_include(parser, token)
    if node.isolated_context:
        node.extra_context = {name: parser.compile_filter(name) for name in EVERYWHERE} | node.extra_context
    return node
