-- The C library: loads it, gives it love.filesystem, and turns what it logs into Lua's errors.
local ffi = require("ffi")
local folder = (...):match("^(.*)%.")
require(folder .. ".declarations")

-- LuaJIT cannot be called back from compiled code, and almost any call may log.
jit.off(true, true)

local native = {}

---@class brisance
local brisance = {}
native.brisance = brisance

--- Hears of what is not worth an error, such as a misspelt key or a full pool. Replace it as you would love.draw.
---@param message string
function brisance.warning(message)
  print("Brisance: " .. message)
end

local ownFiles = debug.getinfo(1, "S").source:match("^(.*[/\\])")

--- Raises an error at the game's own line.
---@param format string
---@param ... any
---@return any never
function native.fail(format, ...)
  local level = 2
  local frame = debug.getinfo(level, "S")
  while frame and (frame.what == "C" or frame.source:sub(1, #ownFiles) == ownFiles) do
    level = level + 1
    frame = debug.getinfo(level, "S")
  end
  error(format:format(...), level)
end

-- ---- Loading

--- The system cannot load a library from inside a zip, so it gets a copy in the save directory. With none in this
--- folder, the system looks in its own places, such as beside the program.
---@return ffi.namespace*
local function loadLibrary()
  local name = ("%s-%s.%s"):format(jit.os, jit.arch, ({Windows = "dll", OSX = "dylib"})[jit.os] or "so")
  local path = ownFiles:sub(2) .. name
  local data = love.filesystem.newFileData(path)
  if not data then
    local isFound, found = pcall(ffi.load, "brisance")
    return isFound and found or native.fail("Brisance has no library here: build %s from its source drop", path)
  end
  local digest = love.data.encode("string", "hex", love.data.hash("md5", data)) --[[@as string]]
  local copy = ("brisance-%s-%s"):format(digest:sub(1, 8), name)
  if (love.filesystem.getInfo(copy) or {}).size ~= data:getSize() then
    assert(love.filesystem.write(copy, data))
  end
  data:release()
  return ffi.load(love.filesystem.getSaveDirectory() .. "/" .. copy)
end

local C = loadLibrary()
native.C = C

-- ---- Calling

local held = {} ---@type any[] what C has pointers into, until the call returns
local logged = {} ---@type {isError: boolean, text: string}[]
local postponed = {} ---@type function[]
local isInCall = false

--- Keeps a value alive until the next call has returned.
---@generic T
---@param value T
---@return T
function native.hold(value)
  held[#held + 1] = value
  return value
end

--- Runs a function just before the next call.
---@param fn function
function native.postpone(fn)
  postponed[#postponed + 1] = fn
end

---@param list any[]
local function clear(list)
  for i = #list, 1, -1 do
    list[i] = nil
  end
end

--- Returns the function's result, and the errors that it logged.
---@param fn function
---@param ... any
---@return any result
---@return string? errors a line each
function native.try(fn, ...)
  while postponed[1] do
    table.remove(postponed)()
  end
  isInCall = true
  local isCalled, result = pcall(fn, ...)
  isInCall = false
  assert(isCalled, result)
  clear(held)
  if not logged[1] then
    return result
  end
  local entries, errors = logged, {}
  logged = {}
  for _, entry in ipairs(entries) do
    if entry.isError then
      errors[#errors + 1] = entry.text
    else
      brisance.warning(entry.text)
    end
  end
  return result, errors[1] and table.concat(errors, "\n")
end

--- Returns the function's result, or raises the errors that it logged.
---@param fn function
---@param ... any
---@return any
function native.call(fn, ...)
  local result, errors = native.try(fn, ...)
  if errors then
    native.fail("%s", errors)
  end
  return result
end

--- A value that calls `finalize` when it is collected. As Lua closes, the newest go first, so the library goes last.
---@param finalize function
---@return userdata
function native.finalizer(finalize)
  local proxy = newproxy(true)
  getmetatable(proxy).__gc = function()
    if isInCall then
      native.postpone(finalize)
    else
      finalize()
    end
  end
  return proxy
end

-- ---- The assets

local ERROR = require(folder .. ".declarations").enums.brs_severity.error

---@param diagnostic table<string, any>
local function log(_, diagnostic)
  local file, text = ffi.string(diagnostic.file), ffi.string(diagnostic.text)
  local place = file == "" and "" or diagnostic.line > 0 and ("%s:%d: "):format(file, diagnostic.line) or file .. ": "
  -- A battle that outgrows a pool should not end the game.
  local isError = diagnostic.severity == ERROR and not text:find("^there is no room for another")
  logged[#logged + 1] = {isError = isError, text = place .. text}
end

---@param path ffi.cdata*
---@param contents table<string, any>
---@return boolean
local function open(_, path, contents)
  local name = ffi.string(path)
  local info = love.filesystem.getInfo(name)
  local text = info and info.type ~= "directory" and love.filesystem.read(name)
  if text then
    contents.data, contents.size = native.hold(text), #text
  end
  return text and true or false
end

local def = C.brs_default_assets_def()
def.root, def.logger.log, def.reader.open = "", log, open
native.assets = C.brs_assets_create(def)
native.assetsFinalizer = native.finalizer(function() C.brs_assets_destroy(native.assets) end)

---@param directory string
---@param paths string[]
---@return string[] paths
local function listFiles(directory, paths)
  for _, name in ipairs(love.filesystem.getDirectoryItems(directory)) do
    if not love.filesystem.getInfo(directory .. name, "directory") then
      paths[#paths + 1] = directory .. name
    elseif name:sub(1, 1) ~= "." then
      listFiles(directory .. name .. "/", paths)
    end
  end
  return paths
end

--- With a list of the files, the library finds a texture by its bare name, and any file in any letter case.
function native.listFiles()
  local paths = native.hold(listFiles("", {}))
  native.call(C.brs_assets_set_file_list, native.assets, ffi.new("const char *[?]", #paths, paths), #paths)
end

native.listFiles()

return native
