"""Compiles and links every program in Chromium's WebGL 2, with its own compiler: webgl_shaders.py DUMP_SHADERS"""

import html
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

PAGE = """<pre></pre><script>
const gl = document.createElement("canvas").getContext("webgl2");
document.querySelector("pre").textContent = JSON.stringify(%s.map(texts => {
  const program = gl.createProgram();
  const shaders = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].map((kind, stage) => {
    const shader = gl.createShader(kind);
    gl.shaderSource(shader, texts[stage]);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return shader;
  });
  gl.linkProgram(program);
  return gl.getProgramParameter(program, gl.LINK_STATUS) ? "" :
    [...shaders.map(shader => gl.getShaderInfoLog(shader)), gl.getProgramInfoLog(program)].join(" ");
}));
</script>"""

# OpenGL ES allows this, and WebGL does not.
BAIT = "\nstruct Bait { float x; };\nBait either(bool first, Bait a, Bait b) { return first ? a : b; }\n"

CHROMIUM = ["chromium", "--headless", "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic",
            "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"]


def main(dump: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run([dump, "gles", folder], check=True)
        stages = [stage for stage in sorted(folder.glob("*.vert")) if stage.read_text().startswith("#version 300")]
        programs = [[stage.read_text(), stage.with_suffix(".frag").read_text()] for stage in stages]
        baited = [programs[0][0] + BAIT, programs[0][1]]
        page = folder / "page.html"
        page.write_text(PAGE % json.dumps([*programs, baited]).replace("<", "\\u003c"))
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        command = [*CHROMIUM, *as_root, f"--user-data-dir={folder / 'profile'}", "--dump-dom", page.as_uri()]
        shown = subprocess.run(command, check=True, capture_output=True, text=True, timeout=600).stdout
    results = re.search("<pre>(.+?)</pre>", shown, re.DOTALL)
    assert results, "Chromium has no WebGL 2"
    *logs, bait_log = json.loads(html.unescape(results[1]))
    assert "ternary" in bait_log, "this compiler is not as strict as WebGL"
    sys.exit("\n".join(f"program {stage.stem}: {log}" for stage, log in zip(stages, logs, strict=True) if log) or 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
