"""Make the Glines files of `data/` again: `python -m data.make [PART]...`."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from dicebook.errors import unknown

from . import campaigns, strides, training

PARTS = ("weights", *campaigns.CAMPAIGNS, "strides")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m data.make",
        description="Train the bots and play the stored campaigns. Bots read their weights from "
        "the book's own data folder, wherever the new files go.",
    )
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default all")
    parser.add_argument("--folder", type=Path, default="data", help="where to write the files")
    asked = parser.parse_args(arguments)
    if not asked.folder.is_dir():
        parser.error(f"{asked.folder} is not a folder.")
    for part in asked.parts:
        if part not in PARTS:
            parser.error(str(unknown("part", part, PARTS)))
    for part in sorted(set(asked.parts or PARTS), key=PARTS.index):
        if part == "weights":
            training.write(asked.folder, *training.train())
        elif part == "strides":
            strides.store(asked.folder)
        else:
            campaigns.store(part, asked.folder)


if __name__ == "__main__":
    main()
