"""Reads templates as text: which names each one needs, says that it takes, and hands to its partials."""

import re
from dataclasses import dataclass, field

from django.template.base import Lexer, TokenType

from campaigns.templatetags.partials import EVERYWHERE

TAKES = re.compile(r"\{# Takes (?:nothing|(?P<names>\w+\??(?:, \w+\??)*))\..*#\}\n")
STRING = re.compile(r"""(?:_\()?(?:"[^"]*"|'[^']*')\)?""")
VARIABLE = re.compile(r"(?<![\w.|])[a-zA-Z]\w*(?![\w=])")
KEYWORDS = {"and", "or", "not", "in", "is", "with", "only", "trimmed", "reversed", "None", "True", "False"}
SCOPES = ("for", "with", "blocktranslate")
WITHOUT_VARIABLES = ("block", "endblock", "load", "localize")


@dataclass
class Include:
    tag: str
    target: str  # a quoted path, or a variable
    given: set[str]


@dataclass
class Reading:
    needs: set[str] = field(default_factory=set)
    includes: list[Include] = field(default_factory=list)


def declared(source):
    """The names in a partial's first line, each with whether it is required; None if there is no such line."""
    if match := TAKES.match(source):
        return {name.rstrip("?"): not name.endswith("?") for name in re.findall(r"\w+\??", match["names"] or "")}
    return None


def read(source):
    reading, scopes = Reading(), [set(EVERYWHERE)]
    for token in Lexer(source).tokenize():
        if token.token_type not in (TokenType.VAR, TokenType.BLOCK):
            continue
        tag, _, rest = (
            token.contents.partition(" ") if token.token_type == TokenType.BLOCK else ("", "", token.contents)
        )
        if tag in WITHOUT_VARIABLES:
            continue
        rest = re.sub(r"\bcount (?=\w+=)", "", STRING.sub("", rest))
        rest, *result = re.split(r"\b(?:as|asvar) (\w+)", rest)
        bound = set(re.findall(r"(\w+)=(?!=)", rest))
        if tag == "for":
            targets, rest = rest.split(" in ", 1)
            bound = {"forloop", *VARIABLE.findall(targets)}
        reading.needs |= set(VARIABLE.findall(rest)).difference(KEYWORDS, *scopes)
        if tag == "include":
            reading.includes.append(Include(token.contents, token.split_contents()[1], bound))
        scopes[-1].update(result[:1])
        if tag in SCOPES:
            scopes.append(bound)
        elif tag.startswith("end") and tag.removeprefix("end") in SCOPES:
            scopes.pop()
    return reading
