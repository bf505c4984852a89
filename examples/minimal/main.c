// A cruiser explodes. The window closes after ten seconds, or after as many as the first argument says.
//   cc main.c $(pkg-config --cflags --libs brisance glfw3 gl) && ./a.out
#include <stdio.h>
#include <stdlib.h>

#include <GLFW/glfw3.h>
#include <brisance/brisance.h>

static void require(bool met, const char *what) {
  if (!met) {
    fprintf(stderr, "This example needs %s.\n", what);
    exit(EXIT_FAILURE);
  }
}

int main(int argc, char **argv) {
  require(glfwInit(), "a display");
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE); // or macOS refuses
  GLFWwindow *window = glfwCreateWindow(800, 600, "Brisance", NULL, NULL);
  require(window, "OpenGL 3.3");
  glfwMakeContextCurrent(window);

  brs_assets *assets = brs_assets_create(NULL);
  brs_hull *cruiser = brs_hull_load(assets, "cruiser");
  brs_world *world = brs_world_create(assets, NULL);
  brs_renderer_def def = brs_default_renderer_def(glfwGetProcAddress);
  brs_renderer *renderer = brs_renderer_create(assets, &def);
  require(cruiser && world && renderer, "a hull, a world and a renderer");
  brs_pose pose = {{0, 0}, 0.6, {6, -9}, 0}; // position, angle, velocity, spin
  brs_ship ship = brs_ship_add(world, cruiser, pose);
  brs_ship_explode(world, ship, BRS_ANY_SEED);

  double before = glfwGetTime(), end = before + (argc > 1 ? strtod(argv[1], NULL) : 10);
  while (before < end && !glfwWindowShouldClose(window)) {
    double now = glfwGetTime();
    brs_world_advance_seconds(world, now - before);
    before = now;
    int width, height;
    glfwGetFramebufferSize(window, &width, &height);
    brs_camera camera = brs_default_camera(width, height);
    glClear(GL_COLOR_BUFFER_BIT);
    brs_render(renderer, world, &camera);
    glfwSwapBuffers(window);
    glfwPollEvents();
  }

  brs_renderer_destroy(renderer);
  brs_world_destroy(world);
  brs_assets_destroy(assets);
  glfwTerminate();
  return EXIT_SUCCESS;
}
