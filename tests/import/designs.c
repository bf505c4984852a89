#include "designs.h"

#include "common/path.h"

const char *const sound_samples[] = {
    "cocos2d+cocos2d-objc/Comet.plist",
    "cocos2d+cocos2d-objc/ExplodingRing.at-28653b785.plist",
    "cocos2d+cocos2d-objc/Flower.plist",
    "cocos2d+cocos2d-objc/SpookyPeas.plist",
    "cocos2d+cocos2d-objc/TestPremultipliedAlpha.plist",
    "cocos2d+cocos2d-objc/Upsidedown.plist",
    "dongle+BreakVaders/explosion.plist",
    "dongle+BreakVaders/mine-explosion.plist",
    "Gamua+Starling-Extension-Particle-System/fire.pex",
    "Gamua+Starling-Extension-Particle-System/jellyfish.pex",
    "Gamua+Starling-Extension-Particle-System/sun.pex",
    "korlibs+korge-particles/1/particle.pex",
    "korlibs+korge-particles/demo2.pex",
    "urho3d+urho3d/greenspiral.pex",
    NULL,
};

const char *sample_path(const char *name) {
  return test_sample(keep(format_text("particle-designer/%s", name)));
}

void write_pex(const char *path, const char *elements) {
  write_text(path, keep(format_text("<particleEmitterConfig>\n"
                                    "<maxParticles value='10'/><particleLifeSpan value='1'/>"
                                    "<startParticleSize value='8'/><finishParticleSize value='-1'/>"
                                    "<startColor red='1' green='1' blue='1' alpha='1'/>"
                                    "<finishColor red='1' green='1' blue='1' alpha='1'/>\n"
                                    "%s\n"
                                    "</particleEmitterConfig>\n",
                                    elements)));
}

bool import_logged(import_def def, const char *output, test_log *log) {
  *log = (test_log){0};
  def.logger = test_logger(log);
  return import_file(&def, output);
}
