-- Hulls and effects.
local folder = (...):match("^(.*)%.")
local convert = require(folder .. ".convert") ---@module "brisance.convert"
local native = require(folder .. ".native") ---@module "brisance.native"
local pictures = require(folder .. ".pictures") ---@module "brisance.pictures"
local C, call, to = native.C, native.call, convert.to

---@class brisance
local brisance = native.brisance
---@class brisance.Hull: brisance.Object
local Hull = convert.classes.Hull
---@class brisance.Effect: brisance.Object
local Effect = convert.classes.Effect

local PICTURE_TYPES = {png = true, jpg = true, jpeg = true, tga = true, bmp = true}
local GENERIC = "[config]\ninherit = generic\n"
local PIXEL_ART = GENERIC .. "[wreckage]\nfilter = nearest\n"

local owners = {} ---@type table<number, function> the one that may unload each address

---@param class table
---@param pointer ffi.cdata*
---@param unload function
---@param isNamed any
---@return any
local function adopt(class, pointer, unload, isNamed)
  local address = convert.address(pointer)
  local asset = convert.assets[address]
  if not asset then
    local function release()
      if owners[address] == release then
        owners[address], convert.assets[address] = nil, nil
        unload(native.assets, pointer)
      end
    end
    -- Not at once, since a load may just have returned the same pointer, for a new object to take over.
    local finalizer = native.finalizer(function() native.postpone(release) end)
    asset = setmetatable({raw = pointer, unload = release, finalizer = finalizer}, class)
    owners[address], convert.assets[address] = release, asset
  end
  convert.named[asset] = isNamed and true or nil
  return asset
end

---@param asset table
---@return boolean
local function release(asset)
  local wasLoaded = asset.raw ~= nil
  asset.raw, convert.named[asset] = nil, nil
  asset.unload()
  return wasLoaded
end

--- Unloads it now. Its ships play on to their end, and its wreckage fades. False if it was released already.
---@return boolean
function Hull:release()
  return release(self)
end

--- Unloads it now. Its instances play on to their end. False if it was released already.
---@return boolean
function Effect:release()
  return release(self)
end

--- A hull from a stock name, a script's file, or a picture, which then dies by the stock script "generic".
---@param source brisance.Picture? may be nil if the options have the script's `text`
---@param options brisance.HullDef?
---@return brisance.Hull
function brisance.newHull(source, options)
  local file = type(source) == "string" and source or nil
  local isScript = file and not PICTURE_TYPES[file:lower():match("%.(%w+)$")]
  if isScript and not options then
    return adopt(Hull, call(C.brs_hull_load, native.assets, to("char", source, "source")), C.brs_hull_unload, true)
  end
  local def = convert.fill(C.brs_default_hull_def(), "brs_hull_def", options)
  if isScript then
    def.path = to("char", source, "source")
  elseif source then
    def.sprite = to("brs_pixels", source, "source")
    local whole = type(source) == "table" and source[1] or source --[[@as any]]
    local isPixelArt = pictures.isA(whole, "Texture") and select(2, whole:getFilter()) == "nearest"
    if def.path == nil and def.text == nil then
      def.text = isPixelArt and PIXEL_ART or GENERIC
    end
    if file and def.name == nil then
      def.name = file
    end
  end
  return adopt(Hull, call(C.brs_hull_create, native.assets, def), C.brs_hull_unload, file or def.name ~= nil)
end

--- An effect from a stock name, a name in the game's effects/ folder, or a file.
---@param source string? may be nil if the options have the script's `text`
---@param options brisance.EffectDef?
---@return brisance.Effect
function brisance.newEffect(source, options)
  if not options then
    local loaded = call(C.brs_effect_load, native.assets, to("char", source, "source"))
    return adopt(Effect, loaded, C.brs_effect_unload, true)
  end
  local def = convert.fill(C.brs_default_effect_def(), "brs_effect_def", options)
  def.path = source and to("char", source, "source") or def.path
  return adopt(Effect, call(C.brs_effect_create, native.assets, def), C.brs_effect_unload, source or def.name ~= nil)
end

--- The values that Instance:setInput can set, in the order of the file.
---@return brisance.InputInfo[]
function Effect:getInputs()
  local inputs, info = {}, convert.blank("brs_input_info")
  while call(C.brs_effect_get_input, to("brs_effect", self, "self"), #inputs, info) do
    inputs[#inputs + 1] = convert.from("brs_input_info", info)
  end
  return inputs
end

--- Reads the files again, and what is playing shows the edits. A broken file raises no error, and keeps its last good
--- version.
---@return integer reloaded how many hulls and effects changed
---@return string? errors a line each
function brisance.reload()
  native.listFiles()
  local result, errors = native.try(C.brs_assets_reload, native.assets)
  return result.reloaded, errors
end
