"""The book's figures. Each subject has a module, and all share the look set in `style`.

A function that draws a whole figure returns it and shows nothing. In a notebook,
`dicebook.page.show` shows it; elsewhere, `figure.savefig(...)` saves it.
"""

from dicebook.lazy import attach
from dicebook.plots.style import BLUE as BLUE
from dicebook.plots.style import EXACT as EXACT
from dicebook.plots.style import GREEN as GREEN
from dicebook.plots.style import GREY as GREY
from dicebook.plots.style import INK as INK
from dicebook.plots.style import MODEL as MODEL
from dicebook.plots.style import ORANGE as ORANGE
from dicebook.plots.style import PALETTE as PALETTE
from dicebook.plots.style import PLAYERS as PLAYERS
from dicebook.plots.style import PURPLE as PURPLE
from dicebook.plots.style import RED as RED
from dicebook.plots.style import SAMPLE as SAMPLE
from dicebook.plots.style import SKY as SKY
from dicebook.plots.style import YELLOW as YELLOW
from dicebook.plots.style import figure as figure
from dicebook.plots.style import label as label
from dicebook.plots.style import literal as literal
from dicebook.plots.style import mark_simulated as mark_simulated
from dicebook.plots.style import percent_axis as percent_axis
from dicebook.plots.style import plain_axis as plain_axis

__getattr__, __dir__ = attach(__name__)
