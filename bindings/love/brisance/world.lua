-- The world's calls that no rule can wrap. The rest are in methods.lua.
local ffi = require("ffi")
local folder = (...):match("^(.*)%.")
local convert = require(folder .. ".convert") ---@module "brisance.convert"
local declared = require(folder .. ".declarations")
local native = require(folder .. ".native") ---@module "brisance.native"
local C, call, to, from, inline = native.C, native.call, convert.to, convert.from, declared.inline

---@class brisance
local brisance = native.brisance
---@class brisance.World: brisance.Object
---@field isYUp boolean
---@field handles table<string, brisance.Handle> weak
---@field assets table<brisance.Object, true> those that it has been given, and so keeps from being collected
---@field destroy function
local World = convert.classes.World
---@class brisance.Handle: brisance.Object
---@field world brisance.World
---@field getID fun(self: brisance.Handle): string names it for World:getObject
---@class brisance.Ship: brisance.Handle
local Ship = convert.classes.Ship
---@class brisance.Instance: brisance.Handle
---@class brisance.Body: brisance.Handle
local Body = convert.classes.Body
---@class brisance.Probe: brisance.Object
---@field world brisance.World
local Probe = convert.classes.Probe

---@param world brisance.World
---@return ffi.cdata*
local function rawOf(world)
  return to("brs_world", world, "self")
end

---@param options table?
---@return ffi.cdata*
local function create(options)
  if options == nil then
    return call(C.brs_world_create, native.assets, nil)
  end
  local def, limits = {}, {}
  for key, value in pairs(convert.check("table", options, "options")) do
    (declared.layouts.brs_world_limits[key] and limits or def)[key] = value
  end
  return call(C.brs_world_create_with, native.assets, convert.fill(C.brs_default_world_def(), "brs_world_def", def),
    convert.fill(inline.brs_default_world_limits(), "brs_world_limits", limits))
end

---@class brisance.WorldOptions: brisance.WorldDef, brisance.WorldLimits

---@param options brisance.WorldOptions?
---@return brisance.World
function brisance.newWorld(options)
  local raw = create(options) ---@type ffi.cdata*?
  local function destroy()
    C.brs_world_destroy(raw)
    raw = nil
  end
  local world = setmetatable({raw = raw, destroy = destroy, finalizer = native.finalizer(destroy), assets = {},
    handles = setmetatable({}, {__mode = "v"}), isYUp = options and options.yUp or false}, World)
  collectgarbage("step", math.floor(world:getStats().bytes / 1024)) -- or Lua would take it for a few bytes
  return world
end

--- Frees it now, as collection otherwise will. False if it was released already.
---@return boolean
function World:release()
  local wasLive = self.raw ~= nil
  self.raw, self.assets = nil, {}
  self.destroy()
  return wasLive
end

-- ---- Time

--- Fractions of a microsecond carry over to the next call, where World:advance rounds them.
---@param dt number
---@return boolean
function World:update(dt)
  return call(C.brs_world_advance_seconds, rawOf(self), to("double", dt, "dt"))
end

---@return number seconds
function World:getTime()
  return from("seconds", call(C.brs_world_time, rawOf(self)))
end

--- What happened in the last update, and in the game's calls before it.
---@return brisance.Event[]
function World:getEvents()
  local events = call(C.brs_world_get_events, rawOf(self))
  return convert.items("brs_event", events.items, events.count, self)
end

-- ---- Saving

---@return string
function World:save()
  local size = call(C.brs_world_save, rawOf(self), nil, 0)
  local bytes = ffi.new("char[?]", size)
  return ffi.string(bytes, call(C.brs_world_save, rawOf(self), bytes, size))
end

--- Damaged bytes raise an error, and the world stays as it was. The hulls and effects must be loaded.
---@param save string
function World:restore(save)
  call(C.brs_world_restore, rawOf(self), convert.check("string", save, "save"), #save)
  for _, asset in pairs(convert.assets) do -- any may be in it
    self.assets[asset] = true
  end
end

--- The Ship, Instance or Body whose getID gave this, in this world or in one that was saved and is restored here.
---@param id string
---@return brisance.Ship|brisance.Instance|brisance.Body
function World:getObject(id)
  return convert.handle(self, convert.check("string", id, "id")) or native.fail("%q is no object's ID", id)
end

--- Equal on every platform for worlds that have had the same calls at the same times.
---@return string hash 16 hexadecimal digits
function World:getHash()
  return bit.tohex(call(C.brs_world_hash, rawOf(self)))
end

-- ---- Shapes

--- Line segments that solid bodies, and emitters with `collide`, meet on both sides.
---@param walls number[][] each is {x1, y1, x2, y2}
---@return boolean
function World:setWalls(walls)
  local ends = convert.list("brs_box", walls, "walls") -- a box is two points too
  return call(C.brs_world_set_walls, rawOf(self), ffi.cast("brs_vec2 *", native.hold(ends)), #walls)
end

--- A convex outline about its position, before its rotation, as love.physics.newPolygonShape takes one.
---@return number[] vertices x1, y1, x2, y2 and so on; none if it has gone
function Body:getOutline()
  local raw, points, vertices = to("brs_body", self, "self"), ffi.new("brs_vec2[?]", declared.constants.MAX_OUTLINE), {}
  for i = 1, call(C.brs_body_get_outline, rawOf(self.world), raw, points) do
    vertices[2 * i - 1], vertices[2 * i] = points[i - 1].x, points[i - 1].y
  end
  return vertices
end

--- The index of the circle whose surface, not whose centre, is nearest and within `range`.
---@param x number
---@param y number
---@param surfaces number[][] each is {x, y, radius}
---@param range number
---@return integer?
function brisance.nearestSurface(x, y, surfaces, range)
  local index = call(C.brs_nearest_surface, to("brs_vec2", {x, y}, "position"),
    convert.list("brs_circle", surfaces, "surfaces"), #surfaces, to("double", range, "range"))
  return index >= 0 and index + 1 or nil
end

-- ---- Ships

--- The ship that this part is mounted on.
---@return brisance.Ship?
function Ship:getParent()
  local raw = to("brs_ship", self, "self")
  local parent = from("brs_ship", call(C.brs_part_get_ship, rawOf(self.world), raw), self.world)
  return parent and parent:getState() ~= "gone" and parent or nil
end

--- One frame of a beam that has swept between two points. To have it dig where it dwells, give it a strength in
--- proportion to the frame's time.
---@param fromX number
---@param fromY number
---@param toX number
---@param toY number
---@param radius number
---@param options brisance.Hit?
---@return boolean
function Ship:burn(fromX, fromY, toX, toY, radius, options)
  local burn = inline.brs_make_burn(to("brs_vec2", {fromX, fromY}, "from"), to("brs_vec2", {toX, toY}, "to"),
    to("double", radius, "radius"))
  return self:hit(toX, toY, 0, 0, radius, from("brs_hit", convert.fill(burn, "brs_hit", options)))
end

-- ---- Probes

--- What one of the game's own bodies remembers of the blasts.
---@param x number
---@param y number
---@param seed integer?
---@return brisance.Probe
function World:newProbe(x, y, seed)
  local raw = call(C.brs_make_probe, rawOf(self), to("brs_vec2", {x, y}, "position"), to("seed", seed, "seed"))
  return setmetatable({raw = raw, world = self}, Probe)
end

--- Call it after each update, with where the body is. It sums the impulses of the fronts that crossed it on its way.
---@param x number
---@param y number
---@return number impulseX
---@return number impulseY
function Probe:getImpulse(x, y)
  local raw = to("brs_probe", self, "self")
  local impulse = call(C.brs_probe_impulse, rawOf(self.world), raw, to("brs_vec2", {x, y}, "position"))
  return impulse.x, impulse.y
end
