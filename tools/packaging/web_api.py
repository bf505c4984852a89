"""Writes what the web binding takes from the headers and the stock folders: web_api.py FOLDER

types.ts  the constants, enums and structs, as JavaScript sees them
c.ts      each function, taking and returning those
stock.ts  where each stock file is from the bundle, in a form that bundlers follow
engine.c  what exports the functions, checks the layouts used here, and hands the renderer its WebGL
"""

import json
import re
import sys
from dataclasses import replace
from pathlib import Path

import api as headers
from api import Function, Variable

ROOT = headers.HEADERS.parents[1]
API = headers.read("brisance.h", "authoring.h")
GAME = headers.read()
OF_AUTHORING = ["brs_stock_name"]
HOST = (ROOT / "bindings/web/engine/host.c").read_text()  # it calls the functions that take callbacks
CALLBACKS = {"function", "brs_allocator", "brs_logger", "brs_file_reader"}

# The name of its codec in marshal.ts, its type in TypeScript, and its size.
Codec = tuple[str, str, int]
SCALARS: dict[str, Codec] = {
    "bool": ("bool", "boolean", 1),
    "int": ("i32", "number", 4),
    "unsigned": ("u32", "number", 4),
    "uint32_t": ("u32", "number", 4),
    "size_t": ("u32", "number", 4),
    "int64_t": ("i64", "number", 8),
    "uint64_t": ("u64", "m.Bits", 8),
    "float": ("f32", "number", 4),
    "double": ("f64", "number", 8),
}
KINDS: Codec = ("mask(bodyKindValues)", "readonly BodyKind[]", 4)
TIME: Codec = ("time", "number", 8)
FLATTENED = {"brs_pose": {"position": "", "velocity": "v"}}  # as x, y, vx and vy


def camel(name: str) -> str:
    words = re.sub("_us$", "_ms", name.lower().removeprefix("brs_")).split("_")
    return words[0] + "".join(word.title() for word in words[1:])


def pascal(name: str) -> str:
    return camel(name)[0].upper() + camel(name)[1:]


def doc(comment: str, indent: str = "") -> str:
    comment = re.sub(r"\b([a-z]+_)+[a-z]+\b", lambda name: name[0] if "brs_" in name[0] else camel(name[0]), comment)
    return f"{indent}/** {comment} */\n" if comment else ""


def is_opaque(name: str) -> bool:
    return name in API.structs and not API.structs[name].fields


def is_handle(name: str) -> bool:
    return name in API.structs and [field.name for field in API.structs[name].fields] == ["index", "generation"]


def is_struct(name: str) -> bool:
    return name in API.structs and not is_opaque(name)


def codec_of(value: Variable) -> Codec:
    """Of one item, if the value is an array or points at structs."""
    if value.name == "kinds":
        return KINDS
    if value.name.endswith("_us"):
        return TIME
    if value.base == "char":
        return (f"chars({value.length})", "string", value.length) if value.length else ("text", "string", 4)
    if value.base in ("uint8_t", "void"):
        return "bytes", "Uint8Array", 4
    if is_opaque(value.base):
        return f"resource<{pascal(value.base)}>('{pascal(value.base)}')", pascal(value.base), 4
    if is_handle(value.base):
        return f"handle<{pascal(value.base)}>('{pascal(value.base)}')", pascal(value.base), 8
    if value.base in API.enums:
        return f"choice({camel(value.base)}Values)", pascal(value.base), 4
    if value.base in API.structs:
        return "", pascal(value.base), layout(value.base)[1]
    return SCALARS[value.base]


def codec_name(value: Variable) -> str:
    name = codec_of(value)[0]
    return f"m.{name}" if name else f"{camel(value.base)}Codec"


def measure(field: Variable) -> tuple[int, int]:
    """Its size and alignment."""
    if field.pointers or field.base == "function":
        return 4, 4
    if field.base == "char":
        return field.length or 1, 1
    if field.base in API.structs:
        _, size, alignment = layout(field.base)
    else:
        size = alignment = codec_of(field)[2]
    return size * (field.length or 1), alignment


def layout(struct: str) -> tuple[dict[str, int], int, int]:
    """Its fields' offsets, its size and its alignment."""
    offsets, end, widest = {}, 0, 1
    for field in API.structs[struct].fields:
        size, alignment = measure(field)
        offsets[field.name] = end + -end % alignment
        end, widest = offsets[field.name] + size, max(widest, alignment)
    return offsets, end + -end % widest, widest


def members(struct: str) -> list[tuple[str, int, str, str, str]]:
    """The name, offset, codec, type and comment of each field that JavaScript sees."""
    found = []
    offsets = layout(struct)[0]
    for field in API.structs[struct].fields:
        at = offsets[field.name]
        if field.base in CALLBACKS or (field.name, field.base) == ("size", "size_t"):
            continue
        if (prefix := FLATTENED.get(struct, {}).get(field.name)) is not None:
            found += [(prefix + axis, at + 8 * i, "m.f64", "number", "") for i, axis in enumerate("xy")]
            continue
        codec, kind = codec_name(field), codec_of(field)[1]
        if field.length and field.base != "char":
            codec, kind = f"m.array({codec}, {field.length})", f"{kind}[]"
        elif field.pointers and is_struct(field.base):
            codec, kind = f"m.counted({codec})", f"{kind}[]"
        elif is_handle(field.base):
            codec, kind = f"m.optional({codec})", f"{kind} | undefined"
        found.append((camel(field.name), at, codec, kind, field.comment))
    return found


def bind(function: Function) -> str:
    """Lists, messages and what is filled in become arrays, bytes and objects."""
    parameters, arguments = [], []
    given = list(function.parameters)
    result = replace(function.result, name="time_us" if function.name.endswith("_time") else "")
    call = f"wasm.{'web_' if function.body else ''}{function.name}(%s)"
    if result.base == "void":
        kind, returned = "void", f"void {call}"
    elif is_opaque(result.base):
        kind, returned = "number", f"{call} as number"
    elif is_struct(result.base):
        kind, returned = codec_of(result)[1], f"m.result({codec_name(result)}, at => {call})"
        arguments.append("at")
    else:
        kind, returned = codec_of(result)[1], f"{codec_name(result)}.lift({call})"

    while given:
        each = given.pop(0)
        name, codec, type_name = camel(each.name), codec_name(each), codec_of(each)[1]
        follower = given[0].name if given and each.pointers else ""
        is_bytes = type_name == "Uint8Array"
        if follower == "capacity":
            given.pop(0)
            arguments += ["at", "capacity"]
            kind = type_name if is_bytes else f"{type_name}[]"
            returned = f"m.{'filledBytes(' if is_bytes else f'filled({codec}, '}(at, capacity) => {call})"
        elif each.length and not each.is_const:
            arguments.append("at")
            kind = "Uint8Array | undefined" if is_bytes else f"{type_name}[]"
            returned = f"m.{'message(' if is_bytes else f'points({codec}, '}{each.length}, at => {call})"
        elif is_bytes:
            parameters.append(f"{name}: Uint8Array")
            arguments.append(f"m.bytes.lower({f'm.ofLength({each.length}, {name})' if each.length else name})")
            if follower == "size":
                given.pop(0)
                arguments.append(f"{name}.length")
        elif follower == "count":
            parameters.append(f"{name}: readonly m.Given<{type_name}>[]")
            arguments.append(f"m.list({codec}, {name})")
        elif is_struct(each.base) and each.pointers and not each.is_const:
            parameters.append(f"{name}: Partial<{type_name}>")
            arguments.append(f"m.updated({codec}, {name})")
        elif is_struct(each.base):
            parameters.append(f"{name}: m.Given<{type_name}>{' | undefined' if each.pointers else ''}")
            arguments.append(f"m.{'pointer' if each.pointers else 'copy'}({codec}, {name})")
        else:
            parameters.append(f"{name}: {type_name}{' | undefined' if each.pointers and each.name == 'effect' else ''}")
            arguments.append(f"{codec}.lower({name})")
    world = ", world" if any(each.base == "brs_world" for each in function.parameters) else ""
    body = f"m.call(() => {returned % ', '.join(arguments)}{world})"
    return f"export const {camel(function.name)} = ({', '.join(parameters)}): {kind} =>\n  {body};\n"


def structs_of(functions: list[Function]) -> list[str]:
    """Those that these functions need, each after those that it holds."""
    needed = {each.base for function in functions for each in [function.result, *function.parameters]}
    for name in reversed(API.structs):
        needed |= {field.base for field in API.structs[name].fields} if name in needed else set()
    return [name for name in API.structs if name in needed - CALLBACKS and is_struct(name) and not is_handle(name)]


def enum_values(name: str) -> dict[str, int | float]:
    """Without the words that they all start with."""
    words = [value.name.split("_") for value in API.enums[name].values]
    shared = next(i for i, column in enumerate(zip(*words)) if len(set(column)) > 1)
    return {camel("_".join(each[shared:])): value.value for each, value in zip(words, API.enums[name].values)}


def main(folder: Path) -> None:
    functions = [API.functions[name] for name in [*GAME.functions, *OF_AUTHORING] if f"{name}(" not in HOST]
    structs, enums = structs_of(functions), [*GAME.enums, "brs_asset_kind"]
    classes = ", ".join(pascal(name) for name in GAME.structs if is_opaque(name) or is_handle(name))
    imports = f"import type {{ {classes} }} from '../index.js';\n"

    types = imports + "import type * as m from '../marshal.js';\n"
    for constant in GAME.constants.values():
        if not re.search("SECOND|ENDLESS|VERSION|_PI$|ALL_BODIES", constant.name):  # JavaScript has its own ways
            types += f"{doc(constant.comment)}export const {constant.name.removeprefix('BRS_')} = {constant.value};\n"
    for name in enums:
        types += f"{doc(API.enums[name].comment)}export type {pascal(name)} = "
        types += " | ".join(f"'{label}'" for label in enum_values(name)) + ";\n"
    for name in structs:
        fields = "".join(f"{doc(note, '  ')}  {field}: {kind};\n" for field, _, _, kind, note in members(name))
        types += f"{doc(API.structs[name].comment)}export interface {pascal(name)} {{\n{fields}}}\n"

    names = [f"{'web_' if function.body else ''}{function.name}" for function in functions]
    calls = imports + f"import type {{ {', '.join(map(pascal, enums + structs))} }} from './types.js';\n"
    calls += "import { wasm } from '../engine.js';\nimport * as m from '../marshal.js';\n"
    calls += "export type Name = " + " | ".join(f"'{name}'" for name in names) + ";\n"
    for name in enums:
        calls += f"const {camel(name)}Values = {json.dumps(enum_values(name))};\n"
    for name in structs:
        first = API.structs[name].fields[0]
        maker = "color" if name == "brs_color" else "sized" if first.declaration == "size_t size" else "struct"
        fields = ", ".join(f"{field}: [{at}, {codec}]" for field, at, codec, _, _ in members(name))
        calls += f"const {camel(name)}Codec = m.{maker}<{pascal(name)}>({layout(name)[1]}, {{ {fields} }});\n"
    calls += "".join(map(bind, functions))

    engine = "#include <GLES3/gl3.h>\n#include <brisance/authoring.h>\n#include <brisance/brisance.h>\n"
    for name in structs:
        checks = [f"offsetof({name}, {field}) == {at}" for field, at in layout(name)[0].items()]
        engine += f'_Static_assert(sizeof({name}) == {layout(name)[1]} && {" && ".join(checks)}, "{name}");\n'
    for function in functions:
        if function.body:
            declared = ", ".join(each.declaration for each in function.parameters) or "void"
            engine += f"{function.result.declaration} web_{function.name}({declared}) {function.body}\n"
    used = {name for file in ROOT.glob("src/gl/*.[ch]") for name in re.findall(r"gl(?:->|\.)(\w+)", file.read_text())}
    in_es = re.findall(r"APIENTRY gl(\w+)", Path("/usr/share/emscripten/system/include/GLES3/gl3.h").read_text())
    engine += "brs_gl_function web_load_gl(const char *name) {\n"
    for name in sorted((used | {"GetString", "GetStringi"}) & set(in_es)):
        engine += f'  if (!strcmp(name, "gl{name}")) return (brs_gl_function)gl{name};\n'
    engine += "  return NULL;\n}\n"

    stock = [f"{top}/{path}" for top in ("effects", "hulls")
             for path in re.findall("'(.*)'", (ROOT / top / "meson.build").read_text())]
    urls = "".join(f"  '{path}': () => new URL('../stock/{path}?no-inline', import.meta.url),\n" for path in stock)
    outputs = {"types.ts": types, "c.ts": calls, "engine.c": engine, "stock.txt": "\n".join(stock) + "\n",
               "stock.ts": f"export const stock: Partial<Record<string, () => URL>> = {{\n{urls}}};\n",
               "exports.json": json.dumps([f"_{name}" for name in [*names, "calloc", "free"]])}
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in outputs.items():
        (folder / name).write_text(text)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
