-- Runs the module's tests inside LÖVE, in a copy of the package whose own main.lua has become example.lua.
-- Usage: love GAME [--gamma|--server] GROUP...
io.stdout:setvbuf("no")

function love.errorhandler(message)
  print(debug.traceback(tostring(message), 2))
  os.exit(1)
end

function love.run()
  local brisance, check = require("brisance"), require("check")
  local passed, failed = 0, 0
  function brisance.warning(message)
    table.insert(check.warnings, message)
  end
  for _, group in ipairs({unpack(arg, 2)}) do
    local tests, names = group:find("^%-") and {} or require("test_" .. group), {}
    for name in pairs(tests) do
      table.insert(names, name)
    end
    table.sort(names)
    for _, name in ipairs(names) do
      check.warnings = {}
      local isPassed, problem = xpcall(function()
        tests[name]()
        check.equal(table.concat(check.warnings, "\n"), "")
      end, debug.traceback)
      if love.graphics then
        love.graphics.reset()
      end
      print(isPassed and "ok: " .. name or ("FAILED: %s\n%s"):format(name, problem))
      passed, failed = passed + (isPassed and 1 or 0), failed + (isPassed and 0 or 1)
    end
  end
  print(("%d passed, %d failed"):format(passed, failed))
  return function() return (failed > 0 or passed == 0) and 1 or 0 end
end
