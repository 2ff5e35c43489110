"""What a chapter writes on its page: computed prose, tables and figures.

Each output reads the same on the site, in JupyterLab and in a report, and nbval checks it.
"""

import base64
import inspect
import io
from collections.abc import Mapping, Sequence
from html import escape
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode

from IPython.display import display

from dicebook.display import cell, html_table, number, percent, plural, text
from dicebook.results import KIND, MARK, as_data

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

__all__ = ["number", "percent", "playground", "plural", "record", "say", "show", "table", "text"]

_DPI = 180
_PAGE_DPI = 105
# The site's other pages, as a chapter reaches them. A downloaded notebook sets this to "".
SITE = "../book/"


def say(markdown: str) -> None:
    """Write prose that holds computed numbers. Indentation common to its lines is removed."""
    display({"text/markdown": inspect.cleandoc(markdown)}, raw=True)


def record(**findings: object) -> None:
    """Keep findings as data in the notebook's outputs, for a sweep, a script or the ledger."""
    summary = f"<Results: {', '.join(findings)}>"
    display({KIND: as_data(findings), "text/plain": summary}, metadata=MARK, raw=True)


def show(fig: "Figure", alt: str) -> None:
    """Show a figure with `alt` as its description for readers who cannot see it."""
    from dicebook.plots.digest import digest

    alt = " ".join(alt.split())
    summary = f"<Figure {digest(fig)}: {alt}>"
    display(
        {"image/png": base64.b64encode(_png(fig)).decode(), "text/plain": summary},
        metadata={"image/png": {"alt": alt, "width": round(fig.get_figwidth() * _PAGE_DPI)}},
        raw=True,
    )


def _png(fig: "Figure") -> bytes:
    """A figure in 256 colours, which looks the same as in full colour at a third of the size."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from PIL import Image

    # `savefig` would draw a figure twice, to lay it out and to paint it.
    own_dpi, own_canvas = fig.get_dpi(), fig.canvas
    fig.set_dpi(_DPI)
    try:
        pixels, size = FigureCanvasAgg(fig).print_to_buffer()  # type: ignore[no-untyped-call]
    finally:
        fig.set_dpi(own_dpi)
        fig.set_canvas(own_canvas)
    picture = Image.frombytes("RGBA", size, pixels).convert("RGB")
    file = io.BytesIO()
    picture.quantize(method=Image.Quantize.MEDIANCUT).save(file, format="png")
    return file.getvalue()


def table(data: "DataFrame | Sequence[Mapping[str, Any]]", caption: str = "") -> None:
    """Show a DataFrame, or one mapping for each row, as a table in which every cell is text.

    A DataFrame's index is shown when it has a name.
    """
    if isinstance(data, Sequence):
        header = list(dict.fromkeys(name for row in data for name in row))
        rows = [[row.get(name, "") for name in header] for row in data]
    else:
        frame = data.reset_index() if any(data.index.names) else data
        header, rows = list(frame.columns), [list(row) for row in frame.itertuples(index=False)]
    plain = "\n".join(" | ".join(map(cell, row)) for row in [header, *rows])
    display({"text/html": html_table(header, rows, caption), "text/plain": plain}, raw=True)


def playground(words: str, **inputs: object) -> str:
    """A link for `say` that opens the site's playground with `inputs` filled in.

    The panels take `dice` (several are parted by semicolons) and `total`; `die`, `margin` and
    `confidence`; and `game` (the name of an example) or `rule` (Python that defines `game`).

    >>> playground("Try it", dice="3d6", total=16)
    '<a href="../book/playground.html#dice=3d6&amp;total=16">Try it</a>'
    """
    if not SITE:
        return escape(words)
    return f'<a href="{SITE}playground.html#{escape(urlencode(inputs))}">{escape(words)}</a>'
