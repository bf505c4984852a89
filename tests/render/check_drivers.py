"""Draws a death on zink and on softpipe, and compares each with llvmpipe's: check_drivers.py BRISANCE"""

import glob
import os
import subprocess
import sys
import tempfile

SOFTWARE = {"LIBGL_ALWAYS_SOFTWARE": "1",
            "__EGL_VENDOR_LIBRARY_FILENAMES": "/usr/share/glvnd/egl_vendor.d/50_mesa.json"}
DRIVERS: dict[str, dict[str, str]] = {
    "llvmpipe": {},
    "softpipe": {},
    "zink": {"MESA_LOADER_DRIVER_OVERRIDE": "zink",
             "VK_ICD_FILENAMES": ":".join(glob.glob("/usr/share/vulkan/icd.d/lvp_icd*.json"))},
}
MOST_UNLIKE = 0.02  # the share of channels that may differ by more than TOLERANCE
TOLERANCE = 8


def run(driver: str, *command: str) -> bytes:
    environment = os.environ | SOFTWARE | {"GALLIUM_DRIVER": driver} | DRIVERS[driver]
    return subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE).stdout


def draw(program: str, driver: str, *options: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        sheet = os.path.join(folder, "sheet.png")
        run(driver, program, "render", "cruiser", "--sheet", "3x1", "--from", "150", "--to", "1000", "--size", "64x64",
            "--background", "203040", "-o", sheet, *options)
        return run(driver, "ffmpeg", "-v", "error", "-i", sheet, "-f", "rawvideo", "-pix_fmt", "rgb24", "-")


def unlikeness(first: bytes, second: bytes) -> float:
    return sum(abs(a - b) > TOLERANCE for a, b in zip(first, second, strict=True)) / len(first)


def main(program: str) -> None:
    usual = draw(program, "llvmpipe")
    assert unlikeness(usual, draw(program, "llvmpipe", "--seed", "2")) > 2 * MOST_UNLIKE, "any death would pass"
    for driver in ("zink", "softpipe"):
        figures = run(driver, program, "bench", "fountain", "--count", "1", "--frames", "1", "--size", "8x8").decode()
        assert f'renderer="{driver}' in figures, f"{driver} is not what draws: {figures}"
        share = unlikeness(usual, draw(program, driver))
        print(f"{driver}: {share:.2%} of channels differ")
        assert share < MOST_UNLIKE


if __name__ == "__main__":
    main(*sys.argv[1:])
