"""Reads the public headers into plain data, from which the bindings get their declarations.

It knows only the C that these headers are written in, and refuses anything else. Run it to see the data as JSON.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path

HEADERS = Path(__file__).resolve().parents[2] / "include/brisance"
GAME_HEADER = "brisance.h"  # with those that it includes, which is all but authoring.h
LIMITS = {"INT64_MAX": 2**63 - 1, "UINT32_MAX": 2**32 - 1}


@dataclass
class Variable:
    """A field or a parameter, or, with no name, a result."""

    name: str
    base: str  # such as "double" or "brs_pose"; for a pointer to a function, "function"
    is_const: bool  # of the base
    pointers: int
    length: int | None  # of an array
    declaration: str  # in C, with no macro
    comment: str = ""


@dataclass
class Function:
    name: str
    result: Variable
    parameters: list[Variable]
    body: str  # of a static inline function, which the library does not export; otherwise ""
    comment: str
    header: str


@dataclass
class Struct:
    name: str
    keyword: str  # "struct" or "union"
    fields: list[Variable]  # none if it is opaque
    comment: str


@dataclass
class Constant:
    name: str
    value: int | float
    comment: str


@dataclass
class Enum:
    name: str
    values: list[Constant]
    comment: str


@dataclass
class Api:
    """Each table is by name, in the order of declaration."""

    constants: dict[str, Constant] = field(default_factory=dict)
    enums: dict[str, Enum] = field(default_factory=dict)
    structs: dict[str, Struct] = field(default_factory=dict)
    callbacks: dict[str, Variable] = field(default_factory=dict)  # the typedefs of pointers to functions
    functions: dict[str, Function] = field(default_factory=dict)


def match(pattern: str, code: str) -> re.Match[str]:
    found = re.fullmatch(pattern, code.strip(), re.DOTALL)
    if not found:
        raise ValueError(f"cannot read this C: {code}")
    return found


def without_comments(text: str) -> str:
    return " ".join(re.sub(r"//.*", "", text).split())


def statements(text: str, ends: str) -> Iterator[tuple[str, str]]:
    """Each run of lines up to one of `ends`, and its comment: that above its group, then that beside it."""
    above: list[str] = []
    lines: list[str] = []
    is_used = False
    for line in text.splitlines():
        code, _, comment = (part.strip() for part in line.partition("//"))
        if not lines and not code:
            above = ([] if is_used else above) + [comment] if comment else []
            is_used = False
            continue
        lines.append(line)
        whole = without_comments("\n".join(lines))
        if whole.count("{") == whole.count("}") and (whole[0] == "#" or whole[-1] in ends):
            yield "\n".join(lines), " ".join(above + [comment]).strip()
            lines, is_used = [], True
    if lines:
        yield "\n".join(lines), " ".join(above + [lines[-1].partition("//")[2].strip()]).strip()


def number(api: Api, text: str) -> int | float:
    text = re.sub(r"INT64_C|[() ]|(?<=\d)u$", "", text)
    if text in api.constants:
        return api.constants[text].value
    return LIMITS[text] if text in LIMITS else float(text) if "." in text else int(text, 0)


def variables(api: Api, code: str, comment: str = "") -> list[Variable]:
    if pointer := re.fullmatch(r"[^(]+\(\*(\w+)\)\(.*\)", code):
        return [Variable(pointer[1], "function", False, 0, None, code, comment)]
    const, base, declarators = match(r"(const )?(\w+)\b(.*)", code).groups()
    found = []
    for declarator in declarators.split(","):
        stars, name, size = match(r"((?:\*(?:const )?)*)(\w*)(?:\[(\w+)\])?", declarator).groups()
        length = int(number(api, size)) if size else None
        declaration = f"{const or ''}{base} {stars}{name}" + (f"[{length}]" if length else "")
        found.append(Variable(name, base, bool(const), stars.count("*"), length, declaration, comment))
    return found


def read_function(api: Api, code: str, comment: str, header: str) -> Function:
    result, name, inside, body = match(r"(?:BRS_API|static inline) (.*?)(\w+)\((.*?)\)(?:;| (\{.*\}))", code).groups()
    parameters = [variables(api, each)[0] for each in inside.split(", ") if each != "void"]
    return Function(name, variables(api, result)[0], parameters, body or "", comment, header)


def read_enum(api: Api, name: str, inside: str, comment: str) -> Enum:
    values: list[Constant] = []
    for lines, note in statements(inside, ","):
        for each in without_comments(lines).rstrip(",").split(", "):
            label, _, given = each.partition(" = ")
            values.append(Constant(label, number(api, given) if given else values[-1].value + 1 if values else 0, note))
    return Enum(name, values, comment)


def read_struct(api: Api, name: str, keyword: str, inside: str, comment: str) -> Struct:
    lines = statements(inside, ";")
    fields = [each for code, note in lines for each in variables(api, without_comments(code).rstrip(";"), note)]
    return Struct(name, keyword, fields, comment)


def read_header(api: Api, header: str, seen: set[str]) -> None:
    seen.add(header)
    for text, comment in statements((HEADERS / header).read_text(encoding="utf-8"), ";}"):
        code = without_comments(text)
        if (included := re.fullmatch(r"#include <brisance/(.*)>", code)) and included[1] not in seen:
            read_header(api, included[1], seen)
        elif macro := re.fullmatch(r"#define (BRS_(?!API|VISIBLE)\w+) (.*)", code):
            api.constants[macro[1]] = Constant(macro[1], number(api, macro[2]), comment)
        elif code.startswith("#"):
            continue
        elif kind := re.match(r"typedef (enum|struct|union) (\w+)", code):
            inside = text.partition("{")[2].rpartition("}")[0]
            if kind[1] == "enum":
                api.enums[kind[2]] = read_enum(api, kind[2], inside, comment)
            else:
                api.structs[kind[2]] = read_struct(api, kind[2], kind[1], inside, comment)
        elif code.startswith("typedef "):
            (callback,) = variables(api, match(r"typedef (.*\));", code)[1], comment)
            api.callbacks[callback.name] = callback
        else:
            function = read_function(api, code, comment, header)
            api.functions[function.name] = function


def read(*headers: str) -> Api:
    """What these headers declare, with those that they include. With none named, the game's API."""
    api = Api()
    seen: set[str] = set()
    for header in headers or [GAME_HEADER]:
        if header not in seen:
            read_header(api, header, seen)
    return api


if __name__ == "__main__":
    print(json.dumps(asdict(read()), indent=1))
