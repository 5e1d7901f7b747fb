"""Takes Markdown, BBCode and HTML off a text, leaving its lines, bullets and headings."""

import html
import re

from tapete_service.imports.statblocks.tables import without_tables
from tapete_service.imports.statblocks.words import ASTERISK, HEADING
from tapete_service.imports.text import BULLET, one_line

_BBCODE = (
    "b|i|u|s|color|colour|size|font|center|centre|left|right|justify|indent|quote|spoiler|code|pre|list|ul|ol|li|url"
    "|table|tr|td|th|hr|h[1-6]?|heading|sub|sup|highlight|box|div|ooc"
)
_HTML = "a|b|i|u|s|em|strong|span|font|small|sub|sup|img|td|th|thead|tbody|html|body|code|h[1-6]"
_HTML_BLOCKS = "br|hr|p|div|ul|ol|li|tr|table|section|article|blockquote|pre"
_REWRITES = tuple(
    (re.compile(pattern, re.IGNORECASE | re.MULTILINE), replacement)
    for pattern, replacement in (
        (r"[ \t]+", " "),
        (r"^ | $", ""),
        (r"\A---\n(?:\w+:.*\n){1,30}---$", ""),
        (r"!\[(?:wild ?card|comod[ií]n|wc)\]\([^()]{0,1000}\)", "★"),
        (r"!\[[^\[\]]{0,500}\]\([^()]{0,1000}\)|\[img[^\[\]]{0,100}\][^\[]{0,1000}\[/img\]", ""),
        (r"\[([^\[\]]{0,500})\]\([^()]{0,200}[/#][^()]{0,1000}\)", r"\1"),
        (r"^(?:> ?)+", ""),
        (r"^(?:```.*|~~~.*|\\[a-z]{1,12})$", ""),
        (r"^([^\n*:]{2,70}?) ?\\?\*$", rf"\1 {ASTERISK}"),
        (r"^#{1,6} ?([^\n]*?)(?: #+)?$", rf"{HEADING}\1"),
        (r"^([^\n:]{1,80})\n(?:={3,}|-{3,})$", rf"{HEADING}\1"),
        (r"^(?:[-=_*~] ?){3,}$", ""),
        (r"\[(?:h[1-6]?|heading)(?:=[^\[\]]{0,20})?\]|<h[1-6][^<>]{0,200}>", f"\n{HEADING}"),
        (r"\[/(?:h[1-6]?|heading)\]|</h[1-6]>", "\n"),
        (r"\[spoiler=\"?([^\[\]\"]{1,80})\"?\]", rf"\n{HEADING}\1\n"),
        (r"\s{0,5}[\[<]/t[dh][\]>]\s{0,5}", "|"),
        (r"(?:[\[<]/tr[\]>])?\s{0,5}(?:</?t(?:head|body)>\s{0,5}){0,2}[\[<]tr(?: [^\]<>]{0,200})?[\]>]\s{0,5}", "\n|"),
        (r"\[\*\]|\[li\]|<li[^<>]{0,200}>", f"\n{BULLET} "),
        (rf"\[/?(?:{_BBCODE}|\*)(?:[= ][^\[\]]{{0,300}})?\]|</?(?:{_HTML})(?: [^<>]{{0,500}})?>", ""),
        (rf"\n?</?(?:{_HTML_BLOCKS})(?: [^<>]{{0,500}})?/?>\n?", "\n"),
        # The tags of Foundry's stat block importer: armor, weapon, Edge, Hindrance and special ability.
        (r"(?<!\S)@a (?![^\n+]{0,60}(?:armou?r|armadura))([^\n+:]{1,60}):? ?(?=\+[0-9])", r"@a \1: Armor "),
        (r"(?<!\S)@w ([^\n:]{1,60}): (?=[0-9]?d[0-9])", r"@w \1: Damage "),
        (r"(?:^[-*•] )?(?<!\S)@(?:[aweh]|sa)(?= )", BULLET),
        # What the bullets of the official books turn into when copied from a PDF.
        (r"(?<!\S)@[-+]?(?= )", BULLET),
        # A wrapped `Str + d4` can put its sign at the start of a line.
        (r"^ ?(?:[-+](?= (?![0-9]|d[0-9]))|\*(?= )|[·▪■●◦‣►➤\uf0a7\uf0b7])", BULLET),
        (r"\*+|`|(?<![^\W_])_++|(?<!_)_++(?![^\W_])|\\(?=[^\w\s]|$)", ""),
    )
)


def without_markup(text: str) -> str:
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    lines = [one_line(html.unescape(_short_entities(line))) for line in text.split("\n")]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(without_tables(lines))).strip()


def _short_entities(line: str) -> str:
    """Python refuses to convert a number thousands of digits long."""
    return re.sub(r"&(?=#[0-9]{9})", "&amp;", line) if "&#" in line else line
