local brisance, check = require("brisance"), require("check")
local near, raises = check.near, check.raises
local graphics = love.graphics
local tests = {}

-- 32 by 48, with a colour in each quarter, so that any flip or turn shows.
local function quarters()
  local pixels = love.image.newImageData(32, 48)
  pixels:mapPixel(function(x, y) return x < 16 and 0.9 or 0.2, y < 24 and 0.8 or 0.1, 0.5, 1 end)
  return pixels
end

local function worldWith(hull, options)
  local world = brisance.newWorld(options)
  world:addShip(hull, 20, 10, 0.3)
  return world
end

local function onCanvas(draw, settings)
  local canvas = graphics.newCanvas(160, 120, settings)
  graphics.push("all")
  graphics.setCanvas(canvas)
  graphics.clear(0, 0, 0, 1)
  draw()
  graphics.pop()
  return canvas:newImageData()
end

local function onScreen(draw)
  local shot
  graphics.push("all")
  graphics.clear(0, 0, 0, 1)
  draw()
  graphics.pop()
  graphics.captureScreenshot(function(pixels) shot = pixels end)
  graphics.present()
  return shot
end

-- The pixels that differ plainly, as a share of those that are lit in the second picture.
local function mismatch(actual, expected)
  local lit, different = 0, 0
  for y = 0, expected:getHeight() - 1 do
    for x = 0, expected:getWidth() - 1 do
      local r, g, b = expected:getPixel(x, y)
      local r2, g2, b2 = actual:getPixel(x, y)
      lit = lit + (r + g + b > 0.1 and 1 or 0)
      different = different + (math.abs(r - r2) + math.abs(g - g2) + math.abs(b - b2) > 0.15 and 1 or 0)
    end
  end
  assert(lit > 200, "there is nothing to compare")
  return different / lit
end

-- Only pixels on edges may differ, since each filters them in its own way.
local function expectAsLoveDraws(world, capture, transform, settings, yScale)
  local image = graphics.newImage(quarters())
  near(mismatch(capture(function()
    transform()
    world:draw()
  end, settings), capture(function()
    transform()
    graphics.draw(image, 20, 10, 0.3, 1, yScale or 1, 16, 24)
  end, settings)), 0, 0.15)
end

local function shifted()
  graphics.translate(40, 35)
end

local function turned()
  graphics.translate(60, 30)
  graphics.rotate(0.7)
  graphics.scale(1.5)
end

local function mirrored()
  turned()
  graphics.translate(40, 0)
  graphics.scale(-1, 1)
end

function tests.a_ship_lies_where_love_draws_its_image_under_any_transform()
  local world = worldWith(brisance.newHull(quarters()))
  for _, transform in ipairs({shifted, turned, mirrored}) do
    expectAsLoveDraws(world, onScreen, transform)
    expectAsLoveDraws(world, onCanvas, transform)
  end
  expectAsLoveDraws(world, onCanvas, turned, {dpiscale = 2})
  expectAsLoveDraws(world, onCanvas, turned, {msaa = 4})
end

function tests.a_world_with_y_up_keeps_its_sprites_upright()
  local world = worldWith(brisance.newHull(quarters()), {yUp = true})
  for _, capture in ipairs({onScreen, onCanvas}) do
    expectAsLoveDraws(world, capture, function()
      graphics.translate(50, 80)
      graphics.rotate(0.4)
      graphics.scale(1.5, -1.5)
    end, nil, -1)
  end
end

function tests.an_image_a_canvas_or_a_quad_is_a_hull()
  local image, canvas, atlas = graphics.newImage(quarters()), graphics.newCanvas(32, 48), graphics.newCanvas(64, 64)
  canvas:renderTo(function() graphics.draw(image) end)
  atlas:renderTo(function()
    graphics.clear(1, 1, 1, 1)
    graphics.draw(image, 20, 8)
  end)
  for _, picture in ipairs({image, canvas, {atlas, graphics.newQuad(20, 8, 32, 48, 64, 64)}}) do
    graphics.setColor(1, 0, 0) -- which must not reach the hull
    local hull = brisance.newHull(picture)
    graphics.setColor(1, 1, 1)
    expectAsLoveDraws(worldWith(hull), onCanvas, turned)
  end
end

function tests.pixel_art_stays_sharp()
  for filter, isSharp in pairs({nearest = true, linear = false}) do
    local image, world = graphics.newImage(quarters()), brisance.newWorld()
    image:setFilter(filter)
    world:addShip(brisance.newHull(image), 10, 10)
    local red = onCanvas(function()
      graphics.scale(8)
      world:draw()
    end):getPixel(78, 40)
    check.equal(red > 0.85, isSharp)
  end
end

function tests.a_hull_can_be_made_while_drawing()
  local image = graphics.newImage(quarters())
  local world
  near(mismatch(onCanvas(function()
    shifted()
    world = worldWith(brisance.newHull(image))
    world:draw()
  end), onCanvas(function()
    shifted()
    world:draw()
  end)), 0)
end

function tests.the_games_drawing_keeps_its_order_its_state_and_its_scissor()
  local world = worldWith(brisance.newHull(quarters()))
  for _, capture in ipairs({onScreen, onCanvas}) do
    local picture = capture(function()
      graphics.setScissor(0, 0, 160, 55)
      shifted()
      graphics.setColor(0, 0, 1)
      world:prepare()
      brisance.drawWreckage()
      graphics.rectangle("fill", -40, -35, 160, 120)
      brisance.drawLayers(brisance.LOWEST_LAYER, brisance.BENEATH_SHIPS)
      brisance.drawShips()
      graphics.rectangle("fill", 22, 0, 6, 6)
      brisance.drawEffects()
    end)
    near(picture:getPixel(54, 38), 0.9, 0.02) -- the ship, over the first rectangle
    near(picture:getPixel(65, 38), 0, 0.01) -- the second, over the ship
    near(select(3, picture:getPixel(65, 38)), 1, 0.01)
    near(select(3, picture:getPixel(54, 60)), 0, 0.01) -- the ship, outside the scissor
  end
end

function tests.a_named_picture_is_an_emitters_texture()
  brisance.setPixels("quarters", graphics.newImage(quarters()))
  local world = brisance.newWorld()
  local text = "[emitter]\ncount = 1\nspeed = 0\nsize = 60\ntexture = quarters"
  world:playEffect(brisance.newEffect(nil, {text = text}), 80, 60)
  world:update(0.05)
  local picture = onCanvas(function() world:draw() end)
  assert(picture:getPixel(70, 50) > picture:getPixel(90, 50) + 0.2)
end

function tests.settings_change_the_fire()
  local world = brisance.newWorld()
  world:createInstance(brisance.newEffect("fireball"), {x = 80, y = 60, seed = 1})
  world:update(0.2)
  local function draw() world:draw() end
  local bright = onCanvas(draw)
  assert(brisance.getStats().particles > 0)
  brisance.setSettings({exposure = 0.05, quality = "low"})
  local dim = onCanvas(draw)
  check.equal(brisance.getSettings().quality, "low")
  raises("exposure", function() brisance.setSettings({exposure = -1}) end)
  near(brisance.getSettings().exposure, 0.05, 1e-6)
  brisance.setSettings({exposure = 1, quality = "high"})
  assert(mismatch(dim, bright) > 0.5)
end

function tests.a_budget_thins_the_effects_out()
  local world, flash = brisance.newWorld(), brisance.newEffect(nil, {text = "[glare]\nsize = 8\nlife = 900"})
  for i = 1, 200 do
    world:playEffect(flash, i % 20 * 8, i / 2)
  end
  world:update(0.1)
  local function draw() world:draw() end
  local whole = onCanvas(draw)
  brisance.setBudget(20)
  local thinned = onCanvas(draw)
  brisance.setBudget()
  check.warned("budget")
  assert(mismatch(thinned, whole) > 0.3)
  near(mismatch(onCanvas(draw), whole), 0)
end

function tests.a_stretched_view_is_refused_and_a_collapsed_one_is_empty()
  local world = worldWith(brisance.newHull(quarters()))
  graphics.scale(1, 2)
  raises("cannot draw stretched", function() world:draw() end)
  graphics.origin()
  near(onCanvas(function()
    graphics.scale(0)
    world:draw()
  end):getPixel(10, 10), 0)
end

function tests.it_draws_on_after_the_window_is_made_anew()
  local world = worldWith(brisance.newHull(quarters()))
  expectAsLoveDraws(world, onScreen, turned)
  love.window.setMode(180, 130, {msaa = 4, vsync = 0})
  expectAsLoveDraws(world, onScreen, turned)
  love.window.setMode(160, 120, {vsync = 0})
  expectAsLoveDraws(world, onScreen, turned)
end

return tests
