"""Links to the book's other pages, in a report or a notebook that travels without them."""

import re
from typing import Any

from dicebook.command import chapters

_ANY_PAGE = r"\.\./book/|\w+\.ipynb"
_MARKDOWN = re.compile(r"\[(?P<words>[^][]+)\]\((?P<to>[^\s():]+)\)")
_HTML = re.compile(r'<a href="(?P<to>[^":]+)">(?P<words>.*?)</a>', re.DOTALL)


def unlink(text: str, targets: str = _ANY_PAGE) -> str:
    """Markdown with words for each link to the `targets`. Words that name a page say where it is.

    >>> unlink("[Any dice](any_dice.ipynb) has [a table](any_dice.ipynb#cards).")
    '*Any dice* (in the book) has a table.'
    >>> unlink("[Ellis](../book/bibliography.md) is not in [the manual](../book/manual/index.md).")
    'Ellis is not in the manual (in the book).'
    """

    def words(link: re.Match[str]) -> str:
        said, to = link["words"], link["to"]
        if not re.match(targets, to):
            return link[0]
        chapter = chapters.NOTEBOOKS / f"{to.partition('.ipynb')[0]}.py"
        if ".ipynb" in to and chapter.is_file():
            is_title = said[0].isupper() and said in chapters.title(chapter)
            return f"*{said}* (in the book)" if is_title else said
        if "bibliography" in to or "playground" in said.lower():
            return said
        return f"{said} (in the {'playground' if 'playground' in to else 'book'})"

    return _HTML.sub(words, _MARKDOWN.sub(words, text))


def unlink_notebook(notebook: Any, targets: str = _ANY_PAGE) -> Any:
    """Apply `unlink` in place to a notebook's prose, computed or not, and return the notebook."""
    for cell in notebook["cells"]:
        if "injected-parameters" not in cell["metadata"].get("tags", []):  # the user's own text
            cell["source"] = unlink("".join(cell["source"]), targets)
        for data in (output.get("data", {}) for output in cell.get("outputs", [])):
            if "text/markdown" in data:
                data["text/markdown"] = unlink("".join(data["text/markdown"]), targets)
    return notebook
