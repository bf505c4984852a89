"""Holds every program to the letter of both dialects, which no one driver does: check_glsl.py DUMP_SHADERS GLSLANG"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

# What the validator lets by, and some driver does not: the dialect, the stage, a pattern, and an example.
TRAPS = [
    ("gl", "", r"precision\s+\w+\s+\w*sampler", "precision highp sampler2D;"),
    ("gl", ".vert", r"\bbuffer\b", "#if __VERSION__ >= 430\nlayout(std430) buffer More { int more[]; };\n#endif"),
]
DESKTOP_ONLY = "const float from_an_integer = 1;"


def faults_of(validator: str, dialect: str, stages: list[Path]) -> list[str]:
    linked = subprocess.run([validator, "-l", *stages], stdout=subprocess.PIPE, text=True)
    faults = [linked.stdout] if linked.returncode else []
    for stage in stages:
        text = subprocess.run([validator, "-E", stage], stdout=subprocess.PIPE, text=True).stdout
        faults += [f"{stage.name} has {pattern}" for where, suffix, pattern, _ in TRAPS
                   if where == dialect and stage.name.endswith(suffix) and re.search(pattern, text)]
    return faults


def is_caught(validator: str, dialect: str, stages: list[Path], addition: str) -> bool:
    whole = stages[-1].read_text()
    stages[-1].write_text(f"{whole}\n{addition}\n")
    faults = faults_of(validator, dialect, stages)
    stages[-1].write_text(whole)
    return bool(faults)


def main(dump: str, validator: str) -> None:
    faults = []
    for dialect in ("gl", "gles"):
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run([dump, dialect, folder], check=True)
            numbers = sorted({int(path.stem) for path in Path(folder).iterdir()}, reverse=True)
            programs = [sorted(Path(folder).glob(f"{number}.*")) for number in numbers]
            faults += [fault for stages in programs for fault in faults_of(validator, dialect, stages)]
            baits = [example for where, _, _, example in TRAPS if where == dialect] or [DESKTOP_ONLY]
            faults += [f"{bait} is not caught" for bait in baits
                       if not any(is_caught(validator, dialect, stages, bait) for stages in programs)]
    sys.exit("\n".join(faults) or 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
