local brisance, check = require("brisance"), require("check")
local equal, raises = check.equal, check.raises
local tests = {}

local function write(path, contents)
  love.filesystem.createDirectory(path:match("^(.*)/"))
  assert(love.filesystem.write(path, contents))
end

local function firstCue(effect)
  local world = brisance.newWorld()
  world:playEffect(effect, 0, 0)
  world:update(1)
  return world:getEvents()[1].name
end

function tests.the_games_own_files_load_by_name_in_any_case()
  assert(brisance.newEffect("Bolt"):getInfo().description:find("the game's gun"))
  equal(brisance.newEffect("bolt"), brisance.newEffect("Bolt"))
  equal(brisance.newHull("fighter.png"):getInfo().size[1], 96)
  equal(brisance.newHull("fighter.png"), brisance.newHull("fighter.png"))
end

function tests.a_picture_takes_a_script_and_a_name()
  write("mods/barge.ini", "[config]\ninherit = generic\nname = Barge\n")
  local info = brisance.newHull("fighter.png", {path = "mods/barge.ini", nose = "right", name = "barge"}):getInfo()
  equal(info.title, "Barge")
  equal(info.name, "barge")
  equal(info.noseAngle, 0)
end

function tests.hulls_from_pictures_keep_their_own_names_in_saves_and_messages()
  write("mods/twin.png", love.filesystem.read("fighter.png"))
  local world, other = brisance.newWorld(), brisance.newWorld()
  for _, name in ipairs({"fighter.png", "mods/twin.png", "fighter.png"}) do
    local death = world:makeDeath(brisance.newHull(name), 0, 0)
    equal(brisance.decodeDeath(brisance.encodeDeath(death)).hull:getInfo().name, name)
    world:playDeath(death)
  end
  other:restore(world:save())
  equal(other:getHash(), world:getHash())
end

function tests.a_script_written_while_the_game_runs_finds_its_sprite()
  write("mods/корабль/Hull.png", love.filesystem.read("fighter.png"))
  write("mods/корабль/ship.ini", "\239\187\191[config]\r\ninherit = generic\r\nname = Modded\r\nsprite = hull.PNG\r\n")
  brisance.reload()
  equal(brisance.newHull("mods/корабль/ship.ini"):getInfo().title, "Modded")
end

function tests.a_broken_file_is_an_error_with_its_line()
  write("mods/broken.ini", "[emitter]\ncount = many\n")
  raises("mods/broken.ini:2: ", function() brisance.newEffect("mods/broken.ini") end)
  raises("nowhere.ini", function() brisance.newHull("nowhere.ini") end)
  raises("nowhere.png", function() brisance.newHull("nowhere.png") end)
  write("mods/fake.png", "not a picture")
  raises("mods/fake.png", function() brisance.newHull("mods/fake.png") end)
  raises("must be an Image", function() brisance.newHull(12) end)
end

function tests.a_misspelt_key_is_a_warning()
  brisance.newEffect(nil, {text = "[emitter]\ncount = 3\nsped = 3\n"})
  check.warned("speed")
end

function tests.a_reload_shows_an_edit_and_survives_a_broken_one()
  write("mods/edited.ini", "[cue before]\n")
  local effect = brisance.newEffect("mods/edited.ini")
  equal(firstCue(effect), "before")
  write("mods/edited.ini", "[cue after]\n")
  equal(brisance.reload(), 1)
  equal(firstCue(effect), "after")
  write("mods/edited.ini", "[cue worse]\ndelay = soon\n")
  local reloaded, errors = brisance.reload()
  equal(reloaded, 0)
  assert(errors:find("mods/edited.ini:2: ", 1, true))
  equal(firstCue(effect), "after")
  effect:release()
end

return tests
