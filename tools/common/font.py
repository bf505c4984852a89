"""Writes a font as a C constant of type brs_bytes, which is empty with no FILE. Usage: font.py OUTPUT SYMBOL [FILE]"""

import sys
from pathlib import Path

ESCAPES = [f"\\{byte:o}" for byte in range(256)]


def main(output: str, symbol: str, path: str = "") -> None:
    data = Path(path).read_bytes() if path else b""
    Path(output).write_text(
        '#include "common/fonts.h"\n#pragma GCC diagnostic ignored "-Woverlength-strings"\n'
        f'const brs_bytes {symbol} = {{"{"".join(ESCAPES[byte] for byte in data)}", {len(data)}}};\n'
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
