"""Writes the generated half of the LÖVE module from the headers. Usage: love_api.py MODULE_FOLDER

declarations.lua gets the C declarations, and each type's layout as convert.lua wants it. methods.lua gets a wrapper,
with its annotations, for each function that the module's other files do not call themselves.
"""

import re
import sys
import textwrap
from dataclasses import dataclass, field
from os.path import commonprefix
from pathlib import Path

import api
from api import Function, Variable

API = api.read()
BANNER = "-- Generated from Brisance's headers. Do not edit.\n-- luacheck: no max line length\n"

HANDLES = {"brs_ship": "Ship", "brs_instance": "Instance", "brs_body": "Body"}
CLASSES = {"brs_world": "World", "brs_hull": "Hull", "brs_effect": "Effect", **HANDLES}

# These are lists of numbers in a table, and spread out as arguments and results. A "?" marks the first optional one.
TUPLES = {
    "brs_vec2": "x y",
    "brs_box": "left top right bottom",
    "brs_circle": "x y radius",
    "brs_color": "r g b a?",
    "brs_pose": "x y angle? vx vy spin",
}
LUA_TYPES = {
    "bool": "boolean", "float": "number", "double": "number", "seconds": "number", "char": "string",
    "brs_pixels": "brisance.Picture", "kinds": "brisance.BodyKind|brisance.BodyKind[]",
    **dict.fromkeys(["int", "unsigned", "size_t", "int64_t", "uint32_t", "uint64_t", "seed"], "integer"),
}
HIDDEN_FIELDS = {"allocator", "logger", "scene_texture"}
HIDDEN_STRUCTS = {"brs_allocator", "brs_logger", "brs_diagnostic", "brs_bytes", "brs_file_reader", "brs_assets_def",
                  "brs_pixels", "brs_rect", "brs_events", "brs_probe", "brs_camera", "brs_renderer_def"}
NOUNS = {"world", "ship", "instance", "body", "part", "hull", "effect", "death", "hit", "kill", "assets"}
NAMES = {"brs_version": "getVersion", "brs_part_break_off": "breakOff",
         "brs_body_release": "stopDriving"}  # to LÖVE, release means to free
LEFT_OUT = {"brs_renderer_set_keeps_state"}  # LÖVE trusts its OpenGL state to stay
OPTIONAL = {("brs_body_explode", "effect")}


def camel(name: str) -> str:
    first, *rest = name.removesuffix("_us").split("_")
    return first + "".join(word.title() for word in rest)


def kind_of(variable: Variable) -> str:
    """Its name in convert.lua."""
    return "seconds" if variable.name.endswith("_us") else \
        variable.name if variable.name in ("seed", "kinds") else variable.base


def lua_type(kind: str) -> str:
    if kind not in {*LUA_TYPES, *TUPLES, *CLASSES, *API.enums, *records()}:
        raise ValueError(f"no rule turns a {kind} into Lua: add one, or wrap its function in bindings/love")
    name = kind.removeprefix("brs_").title().replace("_", "")
    return LUA_TYPES.get(kind) or ("number[]" if kind in TUPLES else "brisance." + name)


def comment(text: str) -> list[str]:
    return ["--- " + line for line in textwrap.wrap(text, 116)]


# ---- Types


@dataclass
class Slot:
    """A key of a Lua table, and where it lies in the struct."""

    key: str
    kind: str
    path: list[str]
    comment: str = ""


def leaves(kind: str) -> list[list[str]]:
    if kind not in API.structs:
        return [[]]
    return [[each.name, *rest] for each in API.structs[kind].fields for rest in leaves(each.base)]


def tuple_slots(kind: str) -> list[Slot]:
    return [Slot(key.rstrip("?"), "double", path) for key, path in zip(TUPLES[kind].split(), leaves(kind), strict=True)]


def slots_of(kind: str) -> list[Slot]:
    """A position, a pose or a def within the struct lends it its own keys."""
    if kind in TUPLES:
        return tuple_slots(kind)
    slots = []
    for each in API.structs[kind].fields:
        if each.name in ("position", "point", "pose") or each.base.endswith("_def"):
            slots += [Slot(slot.key, slot.kind, [each.name, *slot.path]) for slot in slots_of(each.base)]
        elif each.name not in HIDDEN_FIELDS and each.declaration != "size_t size":
            slots.append(Slot(camel(each.name), kind_of(each), [each.name], each.comment))
    return slots


def records() -> list[str]:
    known = {*HIDDEN_STRUCTS, *TUPLES, *CLASSES}
    return [name for name, struct in API.structs.items() if struct.fields and name not in known]


def words_of(enum: api.Enum) -> dict[str, int | float]:
    prefix = commonprefix([each.name for each in enum.values]).rpartition("_")[0] + "_"
    return {each.name.removeprefix(prefix).lower().replace("_", ""): each.value for each in enum.values}


def maker_of(kind: str) -> Function | None:
    """The function that gives this struct its defaults, if that needs no world."""
    name = kind.removeprefix("brs_")
    maker = API.functions.get("brs_default_" + name) or API.functions.get("brs_make_" + name)
    return maker if maker and all(each.base != "brs_world" for each in maker.parameters) else None


def c_declarations() -> list[str]:
    lines = [f"typedef int {name};" for name in API.enums]
    lines += [f"typedef struct {name} {name};" for name in API.structs]
    lines += [f"typedef {each.declaration};" for each in API.callbacks.values()]
    for name, struct in API.structs.items():
        if struct.fields:
            lines += [f"struct {name} {{", *(f"  {each.declaration};" for each in struct.fields), "};"]
    for each in API.functions.values():
        parameters = ", ".join(parameter.declaration for parameter in each.parameters) or "void"
        lines += [] if each.body else [f"{each.result.declaration}{each.name}({parameters});"]
    return lines


def inline_function(function: Function) -> list[str]:
    """A header's inline function only fills in a struct, which reads much the same in Lua."""
    lines = [f"function inline.{function.name}({', '.join(each.name for each in function.parameters)})"]
    for statement in function.body[2:-3].split("; "):
        statement = re.sub(r"sizeof (\w+)", r"ffi.sizeof(\1)", re.sub(r"\b(brs_\w+\()", r"inline.\1", statement))
        if local := re.fullmatch(r"(brs_\w+) (\w+)(?: = (.*))?", statement):
            lines.append(f'  local {local[2]} = ffi.new("{local[1]}", {local[3] or "{}"}) --[[@as any]]')
        elif statement.startswith("return "):
            lines.append("  " + statement)
        elif not statement.startswith("memset("):
            *targets, value = api.match(r"[\w.]+ = .*", statement)[0].split(" = ")
            lines += [f"  {target} = {value}" for target in targets]
    return [*lines, "end"]


def layout(kind: str) -> list[str]:
    lines = [f"  {kind} = {{"]
    for index, slot in enumerate(slots_of(kind), 1):
        path = ", ".join(f'"{name}"' for name in slot.path)
        lines.append(f'    {f"[{index}]" if kind in TUPLES else slot.key} = {{kind = "{slot.kind}", {path}}},')
    return [*lines, "  },"]


def required_count(kind: str) -> int:
    return len(TUPLES[kind].partition("?")[0].split()) - ("?" in TUPLES[kind])


def declarations() -> list[str]:
    lines = ['local ffi = require("ffi")', "ffi.cdef([[", *c_declarations(), "]])", "local inline = {}"]
    lines += [line for each in API.functions.values() if each.body for line in inline_function(each)]
    lines += ["local enums = {"]
    for name, enum in API.enums.items():
        lines.append(f"  {name} = {{{', '.join(f'{word} = {value}' for word, value in words_of(enum).items())}}},")
    lines += ["}", "local layouts = {", *(line for kind in [*TUPLES, *records()] for line in layout(kind)), "}"]
    lines += ["local tuples = {", *(f"  {kind} = {required_count(kind)}," for kind in TUPLES), "}"]
    lines += ["local constants = {", *(f"  {name[4:]} = {each.value}," for name, each in API.constants.items()), "}"]
    tables = ["inline", "enums", "layouts", "tuples", "constants"]
    return [*lines, "return {" + ", ".join(f"{name} = {name}" for name in tables) + "}"]


def annotations() -> list[str]:
    lines = []
    for name, enum in API.enums.items():
        lines += [f"---@alias {lua_type(name)} " + "|".join(f'"{word}"' for word in words_of(enum)), ""]
    for kind in records():
        lines += [*comment(API.structs[kind].comment), f"---@class {lua_type(kind)}"]
        for slot in slots_of(kind):
            mark = "?" if maker_of(kind) or slot.kind in HANDLES else ""
            lines.append(f"---@field {slot.key}{mark} {lua_type(slot.kind)} {slot.comment}".rstrip())
        lines.append("")
    return lines


# ---- Functions


@dataclass
class Wrapper:
    function: Function
    owner: str = "brisance"
    world: str = "nil"  # to which handles belong
    parameters: dict[str, str] = field(default_factory=dict)  # with the type of each
    before: list[str] = field(default_factory=list)
    arguments: list[str] = field(default_factory=list)
    output: tuple[str, str] | None = None  # the expression and the type of what a pointer brings back

    def take(self, variable: Variable) -> str:
        """Adds the Lua parameters for one of C's, and returns the expression that converts them."""
        kind, name = kind_of(variable), camel(variable.name)
        value = name
        is_optional = kind in ("seed", "kinds") or (self.function.name, name) in OPTIONAL
        if kind in TUPLES and not variable.pointers:
            keys = [slot.key for slot in slots_of(kind)]
            if kind == "brs_vec2" and name not in ("position", "point"):
                keys = [name + key.upper() for key in keys]
            self.parameters |= {key: "number" + "?" * (i >= required_count(kind)) for i, key in enumerate(keys)}
            value = "{" + ", ".join(keys) + "}"
        else:
            is_optional |= kind in TUPLES or kind == "brs_pixels"
            self.parameters[name] = lua_type(kind) + "?" * is_optional
        converted = f'to("{kind}", {value}, "{name}", {self.world})'
        return f"{name} and {converted}" if is_optional and variable.pointers else converted

    def take_struct(self, variable: Variable, maker: Function) -> str:
        """The maker's own parameters come first, and then a table for the other fields."""
        given = ", ".join(self.take(each) for each in maker.parameters)
        self.parameters["options"] = lua_type(variable.base) + "?"
        made = f"{'inline' if maker.body else 'C'}.{maker.name}({given})"
        self.before.append(f'local {variable.name} = convert.fill({made}, "{variable.base}", options, {self.world})')
        return variable.name


def bind_owner(wrapper: Wrapper, rest: list[Variable]) -> None:
    if rest and rest[0].base == "brs_assets":
        wrapper.arguments.append("native.assets")
        rest.pop(0)
    elif rest and rest[0].base in CLASSES:
        kind = rest.pop(0).base
        if kind == "brs_world":
            kind = rest.pop(0).base if rest and rest[0].base in HANDLES else kind
            wrapper.world = "self.world" if kind in HANDLES else "self"
        wrapper.owner = CLASSES[kind]
        wrapper.arguments.append(f'to("{kind}", self, "self")')
        if kind in HANDLES:
            wrapper.before.append(f'local handle = to("{kind}", self, "self")')
            wrapper.arguments = ['to("brs_world", self.world, "world")', "handle"]


def bind_parameter(wrapper: Wrapper, each: Variable, following: str) -> None:
    is_output = bool(each.pointers or each.length) and not each.is_const
    maker = maker_of(each.base)
    if each.base == "uint8_t" and is_output:
        wrapper.before.append(f'local message = ffi.new("uint8_t[{each.length}]")')
        wrapper.arguments.append("message")
        wrapper.output = f"ffi.string(message, {each.length})", "string"
    elif each.base == "uint8_t":
        wrapper.parameters["message"] = "string"
        wrapper.arguments.append(f"convert.message(message, {each.length})")
    elif following == "count":
        wrapper.parameters[each.name] = lua_type(each.base) + "[]"
        wrapper.arguments += [f'convert.list("{each.base}", {each.name}, "{each.name}")', f"#{each.name}"]
    elif following == "capacity":
        wrapper.output = each.base, lua_type(each.base) + "[]"
    elif is_output:
        wrapper.arguments.append(wrapper.take_struct(each, maker) if maker else each.name)
        wrapper.before += [] if maker else [f'local {each.name} = convert.blank("{each.base}")']
        wrapper.output = f'from("{each.base}", {each.name}, {wrapper.world})', lua_type(each.base)
    elif each.name not in ("count", "capacity"):
        wrapper.arguments.append(wrapper.take_struct(each, maker) if maker else wrapper.take(each))


def name_of(function: Function, owner: str) -> str:
    """brs_ship_move is Ship:move, and brs_ship_add, which takes no ship, is World:addShip."""
    noun, *words = function.name.split("_")[1:]
    if noun not in NOUNS:
        words.insert(0, noun)
    elif noun not in (owner.lower(), "assets"):
        words.insert(1, noun)
    return NAMES.get(function.name) or camel("_".join(words))


def ending(wrapper: Wrapper) -> tuple[list[str], list[str]]:
    """The statements that make the call, and the types that they return."""
    result = wrapper.function.result
    arguments = ", ".join([f"C.{wrapper.function.name}", *wrapper.arguments])
    if wrapper.output and result.base == "int":
        kind, listed = wrapper.output
        return [f'return convert.gather("{kind}", {wrapper.world}, {arguments})'], [listed]
    if wrapper.output and result.base == "bool":
        return [f"return call({arguments}) and {wrapper.output[0]} or nil"], [wrapper.output[1] + "?"]
    if wrapper.output:
        return [f"call({arguments})", f"return {wrapper.output[0]}"], [wrapper.output[1]]
    if result.base == "void":
        return [f"call({arguments})"], []
    value = f'from("{result.base}", call({arguments}), {wrapper.world})'
    if result.base in TUPLES:
        return [f"return unpack({value})"], [f"number {slot.key}" for slot in slots_of(result.base)]
    return [f"return {value}"], [lua_type(result.base)]


def method(function: Function) -> list[str]:
    wrapper, rest = Wrapper(function), list(function.parameters)
    bind_owner(wrapper, rest)
    for each, following in zip(rest, [each.name for each in rest[1:]] + [""]):
        bind_parameter(wrapper, each, following)
    statements, results = ending(wrapper)
    name = wrapper.owner + ("." if wrapper.owner == "brisance" else ":") + name_of(function, wrapper.owner)
    return [*comment(f"{function.comment} ({function.name})".strip()),
            *(f"---@param {key} {kind}" for key, kind in wrapper.parameters.items()),
            *(f"---@return {each}" for each in results),
            f"function {name}({', '.join(wrapper.parameters)})",
            *("  " + line for line in wrapper.before + statements), "end", ""]


PREAMBLE = """local ffi = require("ffi")
local folder = (...):match("^(.*)%.")
local convert = require(folder .. ".convert") ---@module "brisance.convert"
local native = require(folder .. ".native") ---@module "brisance.native"
local inline = require(folder .. ".declarations").inline
local C, call, to, from = native.C, native.call, convert.to, convert.from
---@class brisance
local brisance = native.brisance"""


def methods(by_hand: set[str]) -> list[str]:
    lines = [PREAMBLE]
    for name in CLASSES.values():
        lines += [f"---@class brisance.{name}", f"local {name} = convert.classes.{name}"]
    makers = [maker_of(kind) for kind in API.structs]
    wanted = [each for each in API.functions.values() if each.name not in by_hand and each not in makers]
    return [*lines, "", *annotations(), *(line for each in wanted for line in method(each))]


def main(folder: Path) -> None:
    generated = [folder / "declarations.lua", folder / "methods.lua"]
    written = "".join(path.read_text(encoding="utf-8") for path in folder.glob("*.lua") if path not in generated)
    by_hand = set(re.findall(r"\b(?:C|inline)\.(brs_\w+)", written))
    for path, lines in zip(generated, [declarations(), methods(by_hand | LEFT_OUT)]):
        path.write_text(BANNER + "\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
