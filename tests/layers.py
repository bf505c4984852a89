"""Fails if the library's files depend on each other in a cycle, or upwards. Usage: layers.py SRC_FOLDER LIBRARY.a

A file depends on the headers that it includes, and on the files whose symbols its object refers to.
"""

import graphlib
import re
import subprocess
import sys
from pathlib import Path

# From the bottom up. A folder that is not named belongs to the one that holds it.
LAYERS = ["base", "assets/files", "assets/art", "assets/script", "assets"]
LAYERS += ["world/containers", "world", "world/simulation", "world/api", "world/save", "scene", "gl"]
GLAD_LAYER = "gl"

Graph = dict[str, set[str]]


def folder_among(file: str, folders: list[str]) -> str:
    return max((folder for folder in folders if file.startswith(folder + "/")), key=len, default="")


def read_includes(src: Path) -> Graph:
    return {
        path.relative_to(src).as_posix(): set(re.findall(r'^#include ["<](.+)[">]', path.read_text(), re.MULTILINE))
        for path in src.rglob("*.[ch]")
    }


def add_symbols(graph: Graph, library: str) -> None:
    objects = {file.replace("/", "_") + ".o": file for file in graph if file.endswith(".c")}
    listing = subprocess.check_output(["nm", "--extern-only", "--print-file-name", "--portability", library], text=True)
    symbols = re.findall(r"\[(?:.*/)?(\S+)\]: (\S+) (\S)", listing)
    homes = {name: objects[member] for member, name, kind in symbols if kind != "U" and member in objects}
    if missing := set(objects.values()) - set(homes.values()):
        sys.exit(f"the library has no symbols from {', '.join(sorted(missing))}")
    for member, name, kind in symbols:
        if kind == "U" and member in objects and name in homes:
            graph[objects[member]].add(homes[name])


def find_faults(graph: Graph) -> list[str]:
    rank = {file: LAYERS.index(layer) for file in graph if (layer := folder_among(file, LAYERS))}
    faults = [f"{file} is in no layer" for file in graph if file not in rank]
    for file, needs in graph.items():
        for need in needs:
            if need in graph and rank.get(need, len(LAYERS)) > rank.get(file, len(LAYERS)):
                faults.append(f"{file} depends on {need}, which is above it")
            elif "glad" in need and not folder_among(file, [GLAD_LAYER]):
                faults.append(f"{file} includes {need}")
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        faults.append("a cycle: " + " -> ".join(reversed(error.args[1])))
    return faults


def main(src: str, library: str) -> None:
    graph = read_includes(Path(src))
    add_symbols(graph, library)
    sys.exit("\n".join(find_faults(graph)) or 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
