-- LÖVE's pictures as the library's pixels.
local ffi = require("ffi")
local folder = (...):match("^(.*)%.")
local native = require(folder .. ".native") ---@module "brisance.native"

local pictures = {}

---@alias brisance.WholePicture love.Image|love.Canvas|love.ImageData|string
---@alias brisance.Picture brisance.WholePicture|{[1]: brisance.WholePicture, [2]: love.Quad}

---@param value any
---@param name string
---@return boolean
function pictures.isA(value, name)
  return type(value) == "userdata" and value.typeOf ~= nil and value:typeOf(name)
end

---@type fun(x: integer, y: integer, r: number, g: number, b: number, a: number): number, number, number, number
local function straighten(_, _, r, g, b, a)
  if a == 0 or a == 1 then
    return r, g, b, a
  elseif love.graphics.isGammaCorrect() then
    r, g, b = love.math.gammaToLinear(r, g, b)
    r, g, b = love.math.linearToGamma(r / a, g / a, b / a)
    return r, g, b, a
  end
  return r / a, g / a, b / a, a
end

--- An Image keeps no pixels that Lua can reach, so it is drawn to get them back.
---@param texture love.Texture
---@return love.ImageData
local function readBack(texture)
  local width, height = texture:getPixelDimensions()
  local canvas = love.graphics.newCanvas(width, height, {dpiscale = 1})
  love.graphics.push("all")
  love.graphics.reset()
  love.graphics.setCanvas(canvas)
  love.graphics.setBlendMode("replace", "premultiplied")
  love.graphics.draw(texture, 0, 0, 0, width / texture:getWidth(), height / texture:getHeight())
  love.graphics.pop()
  local data = canvas:newImageData()
  canvas:release()
  if texture:typeOf("Canvas") then -- which holds premultiplied alpha
    data:mapPixel(straighten)
  end
  return data
end

---@param data love.ImageData
---@return love.ImageData
local function asRgba8(data)
  if data:getFormat() == "rgba8" then
    return data
  end
  local copy = love.image.newImageData(data:getDimensions())
  copy:mapPixel(function(x, y) return data:getPixel(x, y) end)
  return copy
end

---@param quad love.Quad
---@param data love.ImageData
---@return integer[]
local function regionOf(quad, data)
  local width, height = quad:getTextureDimensions()
  local region = {quad:getViewport()}
  for i, length in ipairs(region) do
    region[i] = math.floor(length * (i % 2 == 1 and data:getWidth() / width or data:getHeight() / height) + 0.5)
  end
  return region
end

--- A brs_pixels that is good for the next call, or nil if the value is no picture.
---@param picture any
---@return ffi.cdata*?
function pictures.toPixels(picture)
  local source, quad = unpack(type(picture) == "table" and picture or {picture})
  if type(source) == "string" then
    local isLoaded, loaded = pcall(love.image.newImageData, source)
    source = isLoaded and loaded or native.fail("%s: %s", source, loaded)
  elseif pictures.isA(source, "Texture") then
    source = readBack(source)
  end
  if not pictures.isA(source, "ImageData") or (quad and not pictures.isA(quad, "Quad")) then
    return nil
  end
  local data = native.hold(asRgba8(source))
  local region = quad and regionOf(quad, data) or {}
  return ffi.new("brs_pixels", data:getPointer(), data:getWidth(), data:getHeight(), region)
end

return pictures
