"""Just enough reading of a rendered page."""

import re
from html import unescape
from html.parser import HTMLParser

from django.utils.html import strip_tags


class Markup(HTMLParser):
    def __init__(self, page):
        """`page` is a response, or its text."""
        super().__init__()
        self.source = page if isinstance(page, str) else page.text
        self.elements = []
        self.feed(self.source)

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))

    def values(self, attribute, tag=None, **having):
        return [
            attributes[attribute]
            for name, attributes in self.elements
            if attribute in attributes and tag in (None, name)
            if having.items() <= attributes.items()
        ]

    def inside(self, tag):
        return re.findall(rf"<{tag}\b[^>]*>(.*?)</{tag}>", self.source, re.DOTALL)

    @property
    def text(self):
        return " ".join(unescape(strip_tags(self.inside("main")[0])).split())
