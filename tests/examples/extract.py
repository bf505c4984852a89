"""Joins a page's blocks of C into one header, which keeps the page's line numbers. Usage: extract.py PAGE HEADER"""

import re
import sys
from pathlib import Path


def main(page: str, header: str) -> None:
    text = Path(page).read_text(encoding="utf-8")
    with open(header, "w", encoding="utf-8") as out:
        for block in re.finditer(r"^```c\n(.*?)^```$", text, re.MULTILINE | re.DOTALL):
            line = text.count("\n", 0, block.start(1)) + 1
            out.write(f'#line {line} "{Path(page).name}"\n{block[1]}')


if __name__ == "__main__":
    main(*sys.argv[1:])
