-- Hold the line: aim with the mouse, fire with its button, and let nothing pass. R reloads effects/, and Escape quits.
local brisance = require("brisance")
local drawRock = require("rock")

local WIDTH, HEIGHT = love.graphics.getDimensions()
local GUN_X, GUN_Y = 120, HEIGHT / 2
local BOLT_SPEED, SHOT_PERIOD, ENEMY_PERIOD = 1200, 0.16, 1.1
local UP = -math.pi / 2 -- where a stock hull's nose points

---@class Kind
---@field hull brisance.Hull
---@field armour integer how many hits it takes
---@field speed number
---@field spin number? a ship has none

---@class Bolt
---@field x number
---@field y number
---@field heading number
---@field glow brisance.Instance

local world = brisance.newWorld()
local effects = {} ---@type table<string, brisance.Effect>
for _, name in ipairs({"bolt", "impact", "muzzle_flash", "engine_plume"}) do -- the first is in effects/
  effects[name] = brisance.newEffect(name)
end
local kinds = { ---@type Kind[]
  {hull = brisance.newHull("brood_fighter"), armour = 2, speed = 150},
  {hull = brisance.newHull(drawRock(46)), armour = 4, speed = 90, spin = 0.6},
  {hull = brisance.newHull("lumen_fighter"), armour = 3, speed = 130},
  {hull = brisance.newHull("lumen_frigate"), armour = 12, speed = 55},
  {hull = brisance.newHull(drawRock(30)), armour = 2, speed = 120, spin = -1.1},
}
local player = world:addShip(brisance.newHull("fighter"), GUN_X, GUN_Y)
world:createInstance(effects.engine_plume, {ship = player, y = 18, angle = UP, scale = 0.7, tint = {0.4, 0.7, 1}})
local SHOT = {ignored = player, ignoresHulks = true, pierce = 8} ---@type brisance.Ray

local armour = {} ---@type table<brisance.Ship, integer> what each living enemy has left
local bolts = {} ---@type table<Bolt, true>
local nextShot, enemies, kills, passed, shake = 0, 0, 0, 0, 0

local function addEnemy()
  local kind = kinds[enemies % #kinds + 1]
  local y = 80 + enemies * 0.38 % 1 * (HEIGHT - 160)
  armour[world:addShip(kind.hull, WIDTH + 130, y, math.pi - UP, -kind.speed, 0, kind.spin)] = kind.armour
  enemies = enemies + 1
  world:fadeBodies(nil, nil, 12, 2) -- wreckage over 12 seconds old
end

---@param heading number
local function fire(heading)
  local x, y = player:toWorld(0, -22)
  world:playEffect(effects.muzzle_flash, x, y, heading):setTint(0.5, 0.8, 1)
  bolts[{x = x, y = y, heading = heading, glow = world:playEffect(effects.bolt, x, y, heading)}] = true
end

---@param ship brisance.Ship
---@param x number
---@param y number
---@param heading number
local function strike(ship, x, y, heading)
  world:playEffect(effects.impact, x, y, heading + math.pi)
  ship:hit(x, y, math.cos(heading), math.sin(heading), 9)
  if armour[ship] == 1 then
    ship:kill(x, y)
    armour[ship], kills = nil, kills + 1
  elseif armour[ship] then
    armour[ship] = armour[ship] - 1
  end
end

---@param bolt Bolt
---@param dt number
local function fly(bolt, dt)
  local dx, dy = brisance.launch(bolt.heading, BOLT_SPEED * dt)
  local ray = world:castRay(bolt.x, bolt.y, bolt.x + dx, bolt.y + dy, SHOT)
  bolt.x, bolt.y = ray and ray.x or bolt.x + dx, ray and ray.y or bolt.y + dy
  bolt.glow:move(bolt.x, bolt.y, bolt.heading)
  if ray and ray.ship then
    strike(ray.ship, bolt.x, bolt.y, bolt.heading)
  end
  if ray or bolt.x < 0 or bolt.x > WIDTH or bolt.y < 0 or bolt.y > HEIGHT then
    bolt.glow:stop()
    bolts[bolt] = nil
  end
end

function love.load()
  love.graphics.setBackgroundColor(0.02, 0.03, 0.07)
  love.graphics.setNewFont(18)
  brisance.preload()
end

---@param dt number
function love.update(dt)
  world:update(math.min(dt, 0.1))
  shake = shake * math.exp(-6 * dt)
  for _, event in ipairs(world:getEvents()) do
    if event.kind == "cue" and event.name == "shake" then -- "boom" and "thud" are the cues for sound
      shake = math.max(shake, event.strength)
    end
  end
  for bolt in pairs(bolts) do
    fly(bolt, math.min(dt, 0.1))
  end
  for ship in pairs(armour) do
    if ship:getPose() < -150 then
      ship:remove()
      armour[ship], passed = nil, passed + 1
    end
  end

  local time, aimX, aimY = world:getTime(), love.mouse.getPosition()
  local heading = brisance.headingAlong(aimX - GUN_X, aimY - GUN_Y, 0)
  player:move(GUN_X, GUN_Y, heading - UP)
  if love.mouse.isDown(1) and time >= nextShot then
    fire(heading)
    nextShot = time + SHOT_PERIOD
  end
  if time >= enemies * ENEMY_PERIOD then
    addEnemy()
  end
end

function love.draw()
  local time = world:getTime()
  love.graphics.push()
  love.graphics.translate(9 * shake * math.sin(71 * time), 9 * shake * math.sin(57 * time))
  for i = 1, 260 do
    local nearness = 0.2 + 0.8 * (i / 260) ^ 3
    love.graphics.setColor(0.75, 0.82, 1, nearness)
    love.graphics.circle("fill", (i * i * 7.13 - 30 * nearness * time) % WIDTH, i * i * 3.71 % HEIGHT, 0.5 + nearness)
  end
  world:draw() -- under the transform, as love.graphics.draw would be
  love.graphics.pop()
  love.graphics.setColor(1, 1, 1)
  love.graphics.print(("Destroyed %d    Let through %d"):format(kills, passed), 16, 12)
  if nextShot == 0 then
    love.graphics.printf("Aim with the mouse, and hold its button to fire", 0, HEIGHT - 48, WIDTH, "center")
  end
end

---@param key love.KeyConstant
function love.keypressed(key)
  if key == "escape" then
    love.event.quit()
  elseif key == "r" then
    local reloaded, errors = brisance.reload()
    print(errors or ("Reloaded %d"):format(reloaded))
  end
end
