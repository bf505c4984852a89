--- Draws a rock with love.graphics. Any Canvas or Image can be a hull.
---@param radius number
---@return love.Canvas
return function(radius)
  local random, outline = love.math.random, {}
  for i = 1, 13 do
    local angle, reach = 2 * math.pi * (i + 0.6 * random()) / 13, radius * (0.78 + 0.2 * random())
    outline[2 * i - 1], outline[2 * i] = reach * math.cos(angle), reach * math.sin(angle)
  end
  local canvas = love.graphics.newCanvas(2 * radius, 2 * radius)
  love.graphics.push("all")
  love.graphics.setCanvas(canvas)
  love.graphics.translate(radius, radius)
  for i = 1, #outline, 2 do -- facets about a flat top, lit from the upper left
    local following = (i + 1) % #outline + 1
    local x1, y1, x2, y2 = outline[i], outline[i + 1], outline[following], outline[following + 1]
    local light = 0.33 - 0.075 * (x1 + y1 + x2 + y2) / radius + 0.05 * random()
    love.graphics.setColor(light, 0.92 * light, 0.86 * light)
    love.graphics.polygon("fill", x1, y1, x2, y2, 0.55 * x2, 0.55 * y2, 0.55 * x1, 0.55 * y1)
    light = 0.2 + 0.5 * light
    love.graphics.setColor(light, 0.92 * light, 0.86 * light)
    love.graphics.polygon("fill", 0.55 * x1, 0.55 * y1, 0.55 * x2, 0.55 * y2, 0, 0)
  end
  love.graphics.pop()
  return canvas
end
