-- Between Lua's values and C's. A kind is the name of a C type, or "seconds", "seed" or "kinds".
local ffi = require("ffi")
local folder = (...):match("^(.*)%.")
local declared = require(folder .. ".declarations")
local native = require(folder .. ".native") ---@module "brisance.native"
local pictures = require(folder .. ".pictures") ---@module "brisance.pictures"
local fail = native.fail

local convert = {classes = {}}

---@type table<string, fun(value: any, name: string, world: brisance.World?): any>
local toC = {}
---@type table<string, fun(value: any, world: brisance.World?): any>
local fromC = {}

---@param kind string
---@param value any
---@param name string for errors
---@param world brisance.World? to which a handle must belong, and which keeps a hull or an effect
---@return any
function convert.to(kind, value, name, world)
  return toC[kind](value, name, world)
end

---@param kind string
---@param value any
---@param world brisance.World?
---@return any
function convert.from(kind, value, world)
  return fromC[kind](value, world)
end

---@param isGood any
---@param value any
---@param name string
---@param wanted string
---@return any value
local function expect(isGood, value, name, wanted)
  if not isGood then
    local given = type(value) == "string" and ("%q"):format(value:sub(1, 40)) or tostring(value)
    fail("%s must be %s, and is %s", name, wanted, given)
  end
  return value
end

---@param kind string a Lua type
---@param value any
---@param name string
---@return any value
function convert.check(kind, value, name)
  return expect(type(value) == kind, value, name, "a " .. kind)
end

-- ---- Numbers and strings

for kind, luaType in pairs({bool = "boolean", float = "number", double = "number"}) do
  toC[kind] = function(value, name) return convert.check(luaType, value, name) end
  fromC[kind] = function(value) return value end
end

for kind, range in pairs({int = {-2 ^ 31, 2 ^ 31 - 1}, uint32_t = {0, 2 ^ 32 - 1}, int64_t = {-2 ^ 53, 2 ^ 53},
                          uint64_t = {0, 2 ^ 53}, size_t = {0, 2 ^ 53}}) do
  local wanted = ("a whole number from %.0f to %.0f"):format(range[1], range[2])
  toC[kind] = function(value, name)
    local isGood = type(value) == "number" and value % 1 == 0 and value >= range[1] and value <= range[2]
    return expect(isGood, value, name, wanted)
  end
  fromC[kind] = function(value) return tonumber(value) end
end

function toC.seed(value, name)
  return toC.uint32_t(value == nil and declared.constants.ANY_SEED or value, name)
end
fromC.seed = fromC.uint32_t

function toC.seconds(value, name)
  expect(type(value) == "number" and math.abs(value) < 1e12, value, name, "a finite number of seconds")
  return math.floor(value * declared.constants.SECOND + 0.5)
end

function fromC.seconds(value)
  local count = tonumber(value)
  return count == declared.constants.ENDLESS and math.huge or count / declared.constants.SECOND
end

function toC.char(value, name)
  return native.hold(expect(type(value) == "string" and not value:find("%z"), value, name, "text"))
end

function fromC.char(value)
  return value ~= nil and ffi.string(value) or nil
end

---@param value any
---@param size integer
---@return string
function convert.message(value, size)
  return expect(type(value) == "string" and #value == size, value, "message", ("a string of %d bytes"):format(size))
end

for kind, values in pairs(declared.enums) do
  local words, choices = {}, {}
  for word, value in pairs(values) do
    words[value], choices[#choices + 1] = word, ("%q"):format(word)
  end
  table.sort(choices)
  local wanted = "one of " .. table.concat(choices, ", ")
  toC[kind] = function(word, name) return values[expect(values[word], word, name, wanted)] end
  fromC[kind] = function(value) return words[value] end
end

function toC.kinds(value, name)
  local mask = value == nil and declared.constants.ALL_BODIES or 0
  for _, word in ipairs(type(value) == "table" and value or {value}) do
    mask = bit.bor(mask, toC.brs_body_kind(word, name))
  end
  return mask
end

function toC.brs_pixels(value, name)
  local pixels = pictures.toPixels(value)
  expect(pixels, value, name, "an Image, a Canvas, an ImageData or a file's name")
  return pixels
end

-- ---- Structs

---@param struct any
---@param slot string[] the path to a field
---@return any holder
---@return string field
local function locate(struct, slot)
  for i = 1, #slot - 1 do
    struct = struct[slot[i]]
  end
  return struct, slot[#slot]
end

--- Sets the fields that the table names.
---@param struct any
---@param kind string
---@param options table?
---@param world brisance.World?
---@return table<string, any> struct
function convert.fill(struct, kind, options, world)
  for key, value in pairs(options == nil and {} or convert.check("table", options, "options")) do
    local slot = declared.layouts[kind][key] or fail("there is no option called %q", tostring(key))
    local holder, field = locate(struct, slot)
    holder[field] = toC[slot.kind](value, key, world)
  end
  return struct
end

--- A zeroed struct, with its size if it carries one.
---@param kind string
---@return ffi.cdata*
function convert.blank(kind)
  local struct = ffi.new(kind) --[[@as any]]
  if ffi.offsetof(kind, "size") == 0 then
    struct.size = ffi.sizeof(kind)
  end
  return struct
end

for kind, layout in pairs(declared.layouts) do
  local ctype, required = ffi.typeof(kind), declared.tuples[kind]
  local initial = kind == "brs_color" and {a = 1} or {}

  toC[kind] = function(value, name, world)
    convert.check("table", value, name)
    value = required and type(value[1]) == "table" and value[1] or value -- as love.graphics.setColor({r, g, b})
    local struct = ctype(initial)
    for key, slot in pairs(layout) do
      if value[key] ~= nil or not required or key <= required then
        local holder, field = locate(struct, slot)
        holder[field] = toC[slot.kind](value[key], required and name .. "'s " .. slot[#slot] or key, world)
      end
    end
    return struct
  end

  fromC[kind] = function(struct, world)
    local value = {}
    for key, slot in pairs(layout) do
      local holder, field = locate(struct, slot)
      value[key] = fromC[slot.kind](holder[field], world)
    end
    return value
  end
end

--- A C array of a Lua list.
---@param kind string
---@param list any[]
---@param name string
---@return ffi.cdata*
function convert.list(kind, list, name)
  local array = ffi.new(kind .. "[?]", #convert.check("table", list, name))
  for i, item in ipairs(list) do
    array[i - 1] = toC[kind](item, ("%s[%d]"):format(name, i))
  end
  return array
end

--- A Lua list of a C array.
---@param kind string
---@param array ffi.cdata*
---@param count integer
---@param world brisance.World?
---@return any[]
function convert.items(kind, array, count, world)
  local list = {}
  for i = 1, count do
    list[i] = fromC[kind](array[i - 1], world)
  end
  return list
end

--- The list from a function whose last two parameters are an array and its capacity.
---@param kind string
---@param world brisance.World?
---@param fn function
---@param ... any its other arguments
---@return any[]
function convert.gather(kind, world, fn, ...)
  local arguments, last = {...}, select("#", ...) + 2
  arguments[last] = 0
  local count = native.call(fn, unpack(arguments, 1, last))
  local array = ffi.new(kind .. "[?]", count)
  arguments[last - 1], arguments[last] = array, count
  return convert.items(kind, array, native.call(fn, unpack(arguments, 1, last)), world)
end

-- ---- Objects

---@class brisance.Object
---@field raw ffi.cdata* its pointer or its handle, until it is released

---@param name string
---@return table
local function newClass(name)
  local class = {}
  class.__index = class
  function class.type() return name end
  function class.typeOf(_, other) return other == name or other == "Object" end
  function class.__tostring(self) return ("%s: %p"):format(name, self) end
  convert.classes[name] = class
  return class
end

---@param class table
---@param value any
---@param name string
---@return ffi.cdata*
local function rawOf(class, value, name)
  expect(getmetatable(value) == class, value, name, "a Brisance " .. class.type())
  return value.raw or fail("this %s has been released", class.type())
end

for kind, className in pairs({brs_world = "World", brs_probe = "Probe"}) do
  local class = newClass(className)
  toC[kind] = function(value, name) return rawOf(class, value, name) end
end

--- One object stands for each handle, so that they compare, and serve as keys.
---@param world brisance.World
---@param id string
---@return any?
function convert.handle(world, id)
  local className, index, generation = id:match("^(%a+):(%d+):(%d+)$")
  local class = convert.classes[className]
  if not world.handles[id] and class and class.kind then
    local raw = ffi.new(class.kind, tonumber(index), tonumber(generation))
    local handle = setmetatable({raw = raw, world = world, id = id}, class)
    world.handles[id] = handle
    return handle
  end
  return world.handles[id]
end

for kind, className in pairs({brs_ship = "Ship", brs_instance = "Instance", brs_body = "Body"}) do
  local class = newClass(className)
  class.kind = kind
  function class:getID() return self.id end
  toC[kind] = function(value, name, world)
    local raw = rawOf(class, value, name)
    expect(not world or value.world == world, value, name, "of the same World")
    return raw
  end
  fromC[kind] = function(raw, world)
    if world and (raw.index ~= 0 or raw.generation ~= 0) then
      return convert.handle(world, ("%s:%d:%d"):format(className, raw.index, raw.generation))
    end
    return nil
  end
end

--- The hulls and effects that are loaded, by address.
---@type table<number, brisance.Hull|brisance.Effect>
convert.assets = setmetatable({}, {__mode = "v"})

--- Those of them that a save or a message may ask for by name, and so are never collected.
---@type table<brisance.Object, true>
convert.named = {}

---@param pointer ffi.cdata*
---@return number
function convert.address(pointer)
  return tonumber(ffi.cast("uintptr_t", pointer)) --[[@as number]]
end

for kind, className in pairs({brs_hull = "Hull", brs_effect = "Effect"}) do
  local class = newClass(className)
  toC[kind] = function(value, name, world)
    local raw = rawOf(class, value, name)
    if world then
      world.assets[value] = true
    end
    return raw
  end
  fromC[kind] = function(pointer) return convert.assets[convert.address(pointer)] end
end

return convert
