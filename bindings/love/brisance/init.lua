-- Brisance for LÖVE 11: particles and explosions for 2D games.
local folder = (...):gsub("%.init$", "")
for _, part in ipairs({"assets", "world", "graphics", "methods"}) do
  require(folder .. "." .. part)
end

local constants = require(folder .. ".declarations").constants

---@class brisance
local brisance = require(folder .. ".native").brisance
brisance.LOWEST_LAYER = constants.LOWEST_LAYER
brisance.BENEATH_SHIPS = constants.BENEATH_SHIPS
brisance.HIGHEST_LAYER = constants.HIGHEST_LAYER
return brisance
