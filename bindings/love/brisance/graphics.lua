-- Drawing, under love.graphics' transform and into its canvas. One renderer serves every world.
local ffi = require("ffi")
local folder = (...):match("^(.*)%.")
local convert = require(folder .. ".convert") ---@module "brisance.convert"
local native = require(folder .. ".native") ---@module "brisance.native"
local C, call, to = native.C, native.call, convert.to

---@class brisance
local brisance = native.brisance
---@class brisance.World
local World = convert.classes.World

-- Under names of our own, since the game may declare SDL's too.
ffi.cdef([[
brs_gl_function brs_sdl_load(const char *name) __asm__("SDL_GL_GetProcAddress");
void *brs_sdl_window(void) __asm__("SDL_GL_GetCurrentWindow");
uint32_t brs_sdl_window_id(void *window) __asm__("SDL_GetWindowID");
]])
local SDL = jit.os == "Windows" and ffi.load("SDL2") or ffi.C

-- ---- The renderer

local settings = C.brs_default_render_settings()
local maxRecords, maxOverdraw = 0, 0.0
local renderer, rendererWindow ---@type ffi.cdata*?, integer?

--- love.window.setMode makes a new window, and the old context goes with the old one.
---@return integer id 0 with no window
local function currentWindow()
  local window = SDL.brs_sdl_window()
  return window ~= nil and SDL.brs_sdl_window_id(window) or 0
end

local function dropRenderer()
  if renderer and rendererWindow == currentWindow() then
    C.brs_renderer_destroy(renderer)
  elseif renderer then
    C.brs_renderer_abandon(renderer)
  end
  renderer = nil
end
native.rendererFinalizer = native.finalizer(dropRenderer)

--- The renderer, with all that LÖVE has batched already drawn.
---@return ffi.cdata*
local function readyRenderer()
  if not (love.graphics and love.graphics.isActive()) then
    native.fail("Brisance cannot draw without a window")
  end
  love.graphics.flushBatch()
  if not renderer or rendererWindow ~= currentWindow() then
    dropRenderer()
    renderer = call(C.brs_renderer_create, native.assets, C.brs_default_renderer_def(SDL.brs_sdl_load))
    rendererWindow = currentWindow()
    call(C.brs_renderer_configure, renderer, settings)
    call(C.brs_renderer_set_budget, renderer, maxRecords, maxOverdraw)
  end
  return renderer
end

--- Changes the settings that the table names.
---@param options brisance.RenderSettings
function brisance.setSettings(options)
  local changed = convert.fill(ffi.new("brs_render_settings", settings), "brs_render_settings", options)
  call(C.brs_renderer_configure, readyRenderer(), changed)
  settings = changed
end

---@return brisance.RenderSettings
function brisance.getSettings()
  return convert.from("brs_render_settings", settings)
end

--- Bounds a frame, whatever the files ask for. Over either bound, effects thin out. Each that is nil takes its default.
---@param records integer? sprites, glares, lights, rings, shields, the nodes of strokes and the runs of particles
---@param overdraw number? how many screens they may cover
function brisance.setBudget(records, overdraw)
  local count, cover = to("int", records or 0, "records"), to("double", overdraw or 0, "overdraw")
  call(C.brs_renderer_set_budget, readyRenderer(), count, cover)
  maxRecords, maxOverdraw = count, cover
end

--- Of what was drawn last.
---@return brisance.RenderStats
function brisance.getStats()
  return convert.from("brs_render_stats", call(C.brs_renderer_get_stats, readyRenderer()))
end

-- ---- The camera

local FAR = 2 ^ 20 -- LÖVE transforms in floats, so an axis is measured over a long way
local TOLERANCE = 0.01 -- lets through a stretch that comes of rounding a window's size

--- The size in pixels of what is being drawn to, its pixels to a unit, and whether it is a canvas.
---@return integer width
---@return integer height
---@return number density
---@return boolean isCanvas
local function measureTarget()
  local canvas, shrink = love.graphics.getCanvas(), 1
  if type(canvas) == "table" then -- it was set with a depth buffer, a slice or a mipmap
    canvas, shrink = canvas[1][1], 2 ^ (canvas[1].mipmap - 1)
  end
  local width, height = (canvas or love.graphics).getPixelDimensions(canvas)
  local density = width / (canvas or love.graphics).getWidth(canvas)
  return math.max(math.floor(width / shrink), 1), math.max(math.floor(height / shrink), 1), density, canvas ~= nil
end

--- The camera that puts each point where love.graphics would, or nil if the transform leaves nothing to see.
---@param isYUp boolean
---@return ffi.cdata*?
local function currentCamera(isYUp)
  local width, height, density, isCanvas = measureTarget()
  local x, y = love.graphics.transformPoint(0, 0)
  local xx, xy = love.graphics.transformPoint(FAR, 0)
  local yx, yy = love.graphics.transformPoint(0, FAR)
  xx, xy, yx, yy = (xx - x) / FAR, (xy - y) / FAR, (yx - x) / FAR, (yy - y) / FAR
  local area = xx * yy - xy * yx
  local zoom, sign = math.sqrt(math.abs(area)), area < 0 and -1 or 1
  if zoom < 1e-5 then
    return nil
  elseif math.max(math.abs(yy - sign * xx), math.abs(yx + sign * xy)) > TOLERANCE * zoom then
    native.fail("Brisance cannot draw stretched or sheared: draw the World to a Canvas, and stretch that")
  end
  local camera = C.brs_default_camera(width, height)
  local right, down = width / density / 2 - x, height / density / 2 - y
  camera.center = {(yy * right - yx * down) / area, (xx * down - xy * right) / area}
  camera.zoom, camera.angle = zoom * density, math.atan2(yx, xx)
  camera.flip_y = (area < 0) ~= (isYUp ~= isCanvas) -- a canvas has its top row first
  return camera
end

--- Uploads what is loaded and compiles its shaders, for the current transform and target, so that no frame has to.
function brisance.preload()
  local ready = readyRenderer()
  call(C.brs_renderer_preload, ready, currentCamera(false))
end

-- ---- Drawing

local isPrepared = false

---@param world brisance.World
---@param fn function
local function look(world, fn)
  local raw, ready = to("brs_world", world, "self"), readyRenderer()
  isPrepared = false
  local camera = currentCamera(world.isYUp)
  isPrepared = camera ~= nil and call(fn, ready, raw, camera)
end

---@param fn function
---@param ... integer
local function drawPass(fn, ...)
  if isPrepared then
    call(fn, readyRenderer(), ...)
  end
end

--- Draws its wreckage, ships and effects.
function World:draw()
  look(self, C.brs_render)
end

--- Takes what is in view, for the four calls below. The game draws its own things between them.
function World:prepare()
  look(self, C.brs_render_prepare)
end

function brisance.drawWreckage()
  drawPass(C.brs_draw_wreckage)
end

function brisance.drawShips()
  drawPass(C.brs_draw_ships)
end

function brisance.drawEffects()
  drawPass(C.brs_draw_effects)
end

--- Draws the effects of these layers, both included, which the other three then leave out.
---@param first integer
---@param last integer
function brisance.drawLayers(first, last)
  drawPass(C.brs_draw_layers, to("int", first, "first"), to("int", last, "last"))
end
