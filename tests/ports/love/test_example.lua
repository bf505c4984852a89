local brisance, check = require("brisance"), require("check")
local tests = {}

function tests.the_manuals_code_runs()
  local blocks = {}
  for block in love.filesystem.read("brisance/README.md"):gmatch("```lua\n(.-)```") do
    table.insert(blocks, block)
  end
  local game = assert(loadstring(table.concat(blocks) .. "return world", "=README.md"))
  local world = game()
  love.update(3)
  love.draw()
  assert(world:getStats().hulks > 0 and brisance.getStats().particles > 0)
end

-- It leaves example.png in the save directory.
function tests.the_example_game_destroys_what_it_shoots_at()
  love.window.setMode(960, 540, {vsync = 0})
  love.math.setRandomSeed(3)
  require("example")
  love.load()
  -- luacheck: ignore 122 (it stands in for the player, and reads the score)
  local print, time, text = love.graphics.print, 0, nil
  function love.graphics.print(line, ...)
    text = line
    print(line, ...)
  end
  function love.mouse.isDown() return true end
  function love.mouse.getPosition() return 700, 270 + 200 * math.sin(1.1 * time) end
  local function drawFrame()
    love.graphics.clear(love.graphics.getBackgroundColor())
    love.draw()
    love.graphics.captureScreenshot("example.png")
    love.graphics.present()
  end
  drawFrame()
  check.equal(text, "Destroyed 0    Let through 0")
  for _ = 1, 30 * 60 do
    time = time + 1 / 60
    love.update(1 / 60)
  end
  love.keypressed("r")
  drawFrame()
  assert(tonumber(text:match("^Destroyed (%d+)")) >= 3, text)
end

return tests
