function love.conf(t)
  t.identity = "brisance-tests"
  t.window.width, t.window.height, t.window.vsync = 160, 120, 0
  t.modules.audio, t.modules.sound = false, false
  t.gammacorrect = arg[2] == "--gamma"
  if arg[2] == "--server" then
    t.modules.window, t.modules.graphics, t.modules.joystick = false, false, false
  end
end
