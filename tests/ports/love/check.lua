local check = {warnings = {}}

function check.equal(actual, expected)
  if actual ~= expected then
    error(("expected %s, and got %s"):format(tostring(expected), tostring(actual)), 2)
  end
end

function check.near(actual, expected, tolerance)
  if actual ~= actual or math.abs(actual - expected) > (tolerance or 1e-9) then
    error(("expected about %s, and got %s"):format(expected, actual), 2)
  end
end

-- The error must hold this text, and point at the test's own file.
function check.raises(text, fn)
  local isCalled, message = pcall(fn)
  if isCalled or not message:find(text, 1, true) or not message:find("^test_%a+%.lua:%d+: ") then
    error(("expected an error with %q, and got %s"):format(text, tostring(message)), 2)
  end
end

function check.warned(text)
  local warning = table.remove(check.warnings, 1)
  if not (warning and warning:find(text, 1, true)) then
    error(("expected a warning with %q, and got %s"):format(text, tostring(warning)), 2)
  end
end

return check
