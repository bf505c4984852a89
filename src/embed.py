"""Writes files as a C table of brs_embedded_file. Usage: embed.py OUTPUT SYMBOL whole|code|names ROOT FILE...

"code" leaves out indentation and // comments, and keeps the numbers of lines.
"""

import os
import re
import sys
from pathlib import Path

BYTES_PER_LINE = 4096

# A compiler reads a string many times faster than a list of numbers. Octal escapes end by themselves.
ESCAPES = [chr(byte) if chr(byte).isalnum() and byte < 128 else f"\\{byte:03o}" for byte in range(256)]


def array(index: int, data: bytes) -> str:
    starts = range(0, len(data), BYTES_PER_LINE)
    lines = ("".join(ESCAPES[byte] for byte in data[i : i + BYTES_PER_LINE]) for i in starts)
    return f'static const unsigned char file_{index}[] = "' + '"\n"'.join(lines) + '";\n'


def main(output: str, symbol: str, contents: str, root: str, *paths: str) -> None:
    files = {Path(os.path.relpath(path, root)).as_posix(): Path(path).read_bytes() for path in paths}
    if contents == "code":
        files = {name: re.sub(rb"(?m)^ +| *//.*", b"", text) for name, text in files.items()}
    names = sorted(files, key=str.lower)
    with open(output, "w", encoding="utf-8") as out:
        out.write('#include "base/embedded.h"\n#pragma GCC diagnostic ignored "-Woverlength-strings"\n')
        out.writelines(array(i, files[name]) for i, name in enumerate(names) if contents != "names")
        out.write(f"const brs_embedded_file {symbol}[] = {{\n")
        for i, name in enumerate(names):
            data = f"file_{i}, {len(files[name])}" if contents != "names" else "0, 0"
            out.write(f'{{"{name}", {data}, "{Path(name).stem}"}},\n')
        out.write("{0, 0, 0, 0}};\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
