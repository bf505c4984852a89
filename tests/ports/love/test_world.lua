local ffi = require("ffi")
ffi.cdef("struct { size_t before[4], hblkhd, between[2], uordblks, after[2]; } mallinfo2(void);")
local brisance, check = require("brisance"), require("check")
local equal, near, raises = check.equal, check.near, check.raises
local fighter, frigate = brisance.newHull("fighter"), brisance.newHull("frigate")
local tests = {}

local function wreck()
  local world = brisance.newWorld()
  world:addShip(frigate, 0, 0):explode(1)
  world:update(3)
  return world
end

function tests.a_ship_coasts_dies_and_raises_events_in_seconds()
  local world = brisance.newWorld()
  local ship = world:createShip(frigate, {x = 10, y = 20, vx = 4, tag = 7, tint = {1, 0.5, 0.5}})
  world:update(0.5)
  local x, y = ship:getPose()
  near(x, 12)
  near(y, 20)
  equal(ship:getState(), "alive")
  equal(ship:explode(), true)
  equal(ship:explode(), false)
  world:advance(30)
  near(world:getTime(), 30.5)
  local seen = {}
  for _, event in ipairs(world:getEvents()) do
    seen[event.kind] = event
  end
  equal(seen.breakup.ship, ship)
  equal(seen.breakup.instance, nil)
  equal(seen.breakup.tag, 7)
  near(seen.breakup.time, 0.5 + frigate:getInfo().breakup, 1e-6)
  assert(seen.cue.name:find("^%l+$"))
  equal(ship:getState(), "gone")
  equal(ship:move(0, 0), false)
end

function tests.an_effect_rides_on_a_ship_and_takes_inputs()
  local world, plume = brisance.newWorld(), brisance.newEffect("engine_plume")
  equal(plume:getInfo().duration, math.huge)
  equal(plume:getInputs()[1].name, "throttle")
  local engine = world:createInstance(plume, {ship = world:addShip(fighter, 0, 0), y = 30})
  world:update(1)
  assert(world:countParticles() > 0)
  engine:setInput("throttle", 0)
  world:update(1)
  equal(world:countParticles(), 0)
  raises('no input called "thrust"', function() engine:setInput("thrust", 1) end)
  engine:kill()
  equal(engine:isPlaying(), false)
end

function tests.rays_hit_ships_and_their_parts()
  local world = brisance.newWorld()
  local ship = world:addShip(frigate, 100, 0)
  local turret = ship:addPart(brisance.newHull("turret"), 200, 0)
  equal(turret:getParent(), ship)
  equal(ship:getParent(), nil)
  local ray = world:castRay(-100, 0, 500, 0)
  equal(ray.ship, ship)
  assert(ray.x > 0 and ray.x < 100 and ray.normal[1] < 0)
  equal(world:castRay(500, 0, -100, 0).ship, turret)
  equal(world:castRay(-100, 0, 500, 0, {ignored = ship}), nil)
  equal(ship:hit(ray.x, ray.y, 1, 0, 8, {strength = 2}), true)
  equal(ship:hit(-900, 0, 1, 0, 8), false)
  equal(ship:burn(100, -20, 100, 20, 3, {strength = 1}), true)
  equal(turret:breakOff(50, 0):getInfo().kind, "hulk")
end

function tests.messages_give_a_peer_the_same_world()
  local server, client = brisance.newWorld(), brisance.newWorld()
  local death = server:makeDeath(fighter, 5, 6, 1)
  local message = brisance.encodeDeath(death)
  server:playDeath(death)
  client:playDeath(brisance.decodeDeath(message))
  local ours, theirs = server:addShip(frigate, 900, 0), client:addShip(frigate, 900, 0)
  local hit, kill = ours:encodeHit(900, 0, 1, 0, 8), ours:encodeKill({900, 40}, 3)
  for _, ship in ipairs({ours, theirs}) do
    assert(ship:playHit(hit) and ship:playKill(kill))
    ship.world:update(3)
  end
  local sent, received = server:findBodies(), client:findBodies()
  assert(#sent > 0)
  equal(#received, #sent)
  equal(received[#sent]:getInfo().x, sent[#sent]:getInfo().x)
  raises("damaged", function() brisance.decodeDeath(message:reverse()) end)
  raises("a string of 112 bytes", function() brisance.decodeDeath("short") end)
end

function tests.a_save_or_a_snapshot_brings_the_world_and_its_objects_back()
  local world, other = brisance.newWorld({maxSnapshots = 1, maxShips = 8}), brisance.newWorld()
  local ship = world:addShip(fighter, 3, 4)
  local save, hash = world:save(), world:getHash()
  equal(#hash, 16)
  world:takeSnapshot(0)
  ship:remove()
  assert(world:getHash() ~= hash)
  world:rollBack(0)
  equal(world:getHash(), hash)
  equal(ship:getState(), "alive")
  other:restore(save)
  equal(other:getObject(ship:getID()):getPose(), 3)
  raises("damaged", function() other:restore(save:sub(1, -2)) end)
  raises("no object's ID", function() other:getObject("World:1:1") end)
end

function tests.wreckage_is_found_driven_and_faded()
  local world = wreck()
  local hulks = world:findBodies(nil, "hulk")
  equal(#hulks, world:getStats().hulks)
  assert(#world:findBodies(nil, {"hulk", "debris", "shard"}) > #hulks)
  assert(love.physics.newPolygonShape(hulks[1]:getOutline()))
  hulks[1]:drive(5000, 0)
  equal(world:findBodies({4900, -100, 5100, 100})[1], hulks[1])
  equal(hulks[1]:stopDriving(), true)
  equal(world:fadeBodies(nil, "hulk", 0, 1), #hulks)
  world:update(2)
  equal(hulks[1]:getInfo(), nil)
end

function tests.walls_hold_debris_back()
  local world = brisance.newWorld()
  world:setWalls({{-9000, 100, 9000, 100}})
  world:setSurfaces({{500, 0, 50}})
  world:setSolid("debris", 0.4)
  world:playEffect(brisance.newEffect("EXP_CRUISERDEBRIS"), 0, 0, 0, 0, 600)
  world:update(5)
  assert(#world:findBodies(nil, "debris") > 0)
  equal(#world:findBodies({-9000, 105, 9000, 9000}, "debris"), 0)
end

function tests.a_probe_feels_a_blast_once()
  local world = brisance.newWorld()
  local probe = world:newProbe(2, 0)
  world:blast(0, 0, 400, {reach = 8, speed = 40, randomness = 0})
  world:update(0.1)
  near(world:getBlasts()[1].radius, 4)
  near(probe:getImpulse(2, 0), 300)
  world:update(0.1)
  equal(probe:getImpulse(2, 0), 0)
end

function tests.steering_takes_plain_numbers_and_counts_from_one()
  near(select(2, brisance.launch(math.pi / 2, 3)), 3)
  near(brisance.headingAlong(0, -1, 0), -math.pi / 2)
  equal(brisance.nearestSurface(0, 0, {{90, 0, 5}, {20, 0, 5}}, 100), 2)
  equal(brisance.nearestSurface(0, 0, {}, 100), nil)
  near(brisance.standOn(0, 0, 0, {{0, 20, 5}}, 100, 4), -math.pi / 2)
end

function tests.mistakes_are_errors_at_the_games_line()
  local world = brisance.newWorld()
  local ship = world:addShip(fighter, 0, 0)
  raises("hull must be a Brisance Hull", function() world:addShip("fighter", 0, 0) end)
  raises("y must be a number", function() ship:move(1) end)
  raises("nan", function() ship:move(0 / 0, 0) end)
  raises("self must be a Brisance Ship", function() ship.explode() end)
  raises("a whole number", function() ship:explode(1.5) end)
  raises('no option called "maxShip"', function() brisance.newWorld({maxShip = 4}) end)
  raises('one of "debris", "hulk"', function() world:findBodies(nil, "hulks") end)
  raises("of the same World", function() brisance.newWorld():castRay(0, 0, 1, 1, {ignored = ship}) end)
  raises("cruiser", function() brisance.newHull("cruser") end)
end

function tests.a_full_pool_is_only_a_warning()
  local world = brisance.newWorld({maxShips = 2, maxDamaged = 1})
  local first, second = world:addShip(frigate, 0, 0), world:addShip(frigate, 0, 0)
  equal(world:addShip(frigate, 0, 0):getState(), "gone")
  check.warned("max_ships")
  equal(first:hit(0, 0, 1, 0, 8), true)
  equal(second:hit(0, 0, 1, 0, 8), false)
  check.warned("max_damaged")
end

function tests.a_hot_loop_may_still_be_called_back()
  local world = brisance.newWorld({maxShips = 1})
  local ship = world:addShip(fighter, 0, 0)
  for i = 1, 5000 do
    equal(pcall(ship.move, ship, i % 1000 == 0 and math.huge or i, 0), i % 1000 ~= 0)
  end
end

function tests.released_objects_say_so()
  local world, effect = brisance.newWorld(), brisance.newEffect(nil, {text = "[cue ping]"})
  local ship = world:addShip(fighter, 0, 0)
  assert(world:type() == "World" and ship:typeOf("Object") and not ship:typeOf("World"))
  equal(effect:release(), true)
  equal(effect:release(), false)
  raises("this Effect has been released", function() world:playEffect(effect, 0, 0) end)
  equal(world:release(), true)
  raises("this World has been released", function() ship:getPose() end)
end

local function allocatedMegabytes()
  local info = ffi.C.mallinfo2()
  return tonumber(info.hblkhd + info.uordblks) / 2 ^ 20
end

local function block()
  local pixels = love.image.newImageData(256, 256)
  pixels:mapPixel(function() return 1, 1, 1, 1 end)
  return pixels
end

function tests.worlds_and_hulls_that_are_dropped_give_their_memory_back()
  local pixels = block()
  local function churn(count)
    for i = 1, count do
      pixels:setPixel(i, count, 0, 0, 0, 1) -- or they would all be one hull
      brisance.newWorld():addShip(brisance.newHull(pixels), 0, 0):explode()
    end
    collectgarbage()
    collectgarbage()
    equal(brisance.collect(), 0)
    return allocatedMegabytes()
  end
  local before = churn(10)
  local growth = churn(40) - before
  assert(growth < 3, growth .. " MB were kept")
end

-- The library gives one pointer for both. The collector is made to run just as the second comes back.
function tests.an_effect_that_is_made_again_outlives_its_collected_twin()
  local convert, text = require("brisance.convert"), "[cue ping]"
  local twins, address = {brisance.newEffect(nil, {text = text})}, convert.address
  function convert.address(pointer)
    table.remove(twins)
    collectgarbage()
    collectgarbage()
    return address(pointer)
  end
  local effect = brisance.newEffect(nil, {text = text})
  convert.address = address
  assert(brisance.newEffect(nil, {text = "[cue pong]"}) ~= effect) -- which would take its memory, were it freed
  equal(brisance.newEffect(nil, {text = text}), effect)
  local world = brisance.newWorld()
  world:playEffect(effect, 0, 0)
  world:update(1)
  equal(world:getEvents()[1].name, "ping")
end

function tests.a_ship_keeps_its_world_and_a_world_keeps_its_hulls()
  local ship = brisance.newWorld():addShip(brisance.newHull(block()), 0, 0)
  ship:explode(1)
  collectgarbage()
  collectgarbage()
  ship.world:update(30)
  assert(#ship.world:findBodies(nil, "hulk") > 0)
end

return tests
