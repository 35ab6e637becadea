"""Tags that write each question once, for the reader and for search engines."""

import json
from typing import Final

from django import template
from django.template import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

register = template.Library()

# No answer may end the script element that holds it.
_SCRIPT_ESCAPES: Final = {ord(mark): f"\\u{ord(mark):04x}" for mark in "<>&"}


@register.simple_block_tag(takes_context=True)
def question(context: Context, content: str, anchor: str, text: str) -> SafeString:
    """Show a question with its answer, and add both to the context's ``questions``.

    People link to the anchor, so it stays the same in every language and through any rewording.
    """
    answer = " ".join(content.split())
    context["questions"].append((str(text), answer))
    return format_html(
        '<div class="question"><h3 id="{}">{}</h3>{}</div>', anchor, text, mark_safe(answer)
    )


@register.simple_tag
def structured_data(questions: list[tuple[str, str]]) -> SafeString:
    page = {
        "@context": "https://schema.org",
        "@type": "FAQPage",
        "mainEntity": [
            {"@type": "Question", "name": text, "acceptedAnswer": {"@type": "Answer", "text": html}}
            for text, html in questions
        ],
    }
    data = json.dumps(page, ensure_ascii=False).translate(_SCRIPT_ESCAPES)
    return format_html('<script type="application/ld+json">{}</script>', mark_safe(data))
