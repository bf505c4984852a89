---@param t table
function love.conf(t)
  t.identity = "brisance-example"
  t.window.title = "Brisance in LÖVE"
  t.window.width, t.window.height = 960, 540
  t.modules.audio, t.modules.sound = false, false
end
