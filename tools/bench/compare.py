"""Measures this build side by side with LÖVE, with release 0.1, and with itself at other sizes."""
import argparse
import math
import os
import shlex
import statistics
import struct
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

FRAMES = 15

Figures = dict[str, float]


@dataclass(frozen=True)
class Run:
    command: tuple[str, ...]
    variables: dict[str, str]

    def once(self) -> dict[str, str]:
        done = subprocess.run(self.command, env=os.environ | self.variables, stdout=subprocess.PIPE, text=True)
        if done.returncode != 0:
            sys.exit(f"{shlex.join(self.command)} failed")
        return dict(word.split("=", 1) for word in shlex.split(done.stdout) if "=" in word)


@dataclass(frozen=True)
class Bench:
    build: Path
    baseline: Path
    rounds: int
    shots: Path

    def ours(self, arguments: str, build: Path | None = None) -> Run:
        return Run((str(self.build / "tools/bench/brisance-bench"), *arguments.split()),
                   {"LD_LIBRARY_PATH": os.pathsep.join(filter(None, (str((build or self.build) / "src"),
                                                                     os.environ.get("LD_LIBRARY_PATH"))))})

    def released(self, arguments: str) -> Run:
        return self.ours(arguments, self.baseline)

    def love(self, count: int, size: int, frames: int = FRAMES) -> Run:
        variables = {"N": count, "SIZE": size, "FRAMES": frames, "SHOT": self.shots / "love.png"}
        return Run(("love", str(Path(__file__).parent / "love")),
                   {"SDL_VIDEODRIVER": "offscreen", **{name: str(value) for name, value in variables.items()}})

    def medians(self, *runs: Run) -> list[Figures]:
        """The runs take turns, so that a busy spell costs each of them alike."""
        seen = [[run.once() for run in runs] for _ in range(self.rounds)]
        return [{key: statistics.median(float(each[key]) for each in lines) for key in lines[0] if key != "renderer"}
                for lines in zip(*seen)]


def paeth(left: int, above: int, corner: int) -> int:
    return min((left, above, corner), key=lambda each: abs(left + above - corner - each))


def read_png(path: Path) -> list[list[int]]:
    """Each pixel's red plus green plus blue, row by row. Both programs write 8-bit RGB or RGBA."""
    data, at, packed = path.read_bytes(), 8, b""
    width, height = struct.unpack(">II", data[16:24])
    step = 4 if data[25] == 6 else 3
    while at < len(data):
        size, kind = struct.unpack(">I4s", data[at:at + 8])
        packed += data[at + 8:at + 8 + size] if kind == b"IDAT" else b""
        at += size + 12
    filtered, stride = zlib.decompress(packed), step * width + 1
    rows = [bytearray(step * (width + 1))]  # with a row above and a pixel to the left, for the filters to read
    for y in range(height):
        method, above = filtered[y * stride], rows[-1]
        row = bytearray(step) + filtered[y * stride + 1:(y + 1) * stride]
        for x in range(step, len(row) if method else 0):
            left, up, corner = row[x - step], above[x], above[x - step]
            guess = (left if method == 1 else up if method == 2 or (method == 4 and left == corner) else
                     (left + up) // 2 if method == 3 else paeth(left, up, corner))
            row[x] = (row[x] + guess) & 255
        rows.append(row)
    return [[sum(row[x:x + 3]) for x in range(step, len(row), step)] for row in rows[1:]]


def brightness_and_spread(shot: Path) -> tuple[float, float]:
    """The sum of all channels, and their mean distance from the centre."""
    rows = read_png(shot)
    total = moment = 0.0
    for y, row in enumerate(rows):
        for x, light in enumerate(row):
            total += light
            moment += light * math.hypot(x + 0.5 - len(row) / 2, y + 0.5 - len(rows) / 2)
    return total, moment / total


def say(text: str) -> None:
    print(f"    {text}", flush=True)


def times(figures: Figures, names: str) -> tuple[float, float]:
    """The sum of the named times, on the wall and on the processor."""
    return (sum(figures[f"{name}_ms"] for name in names.split("+")),
            sum(figures[f"{name}_cpu_ms"] for name in names.split("+")))


def versus(names: str, label: str, first: Figures, other_label: str, other: Figures) -> None:
    (ms, cpu), (other_ms, other_cpu) = times(first, names), times(other, names)
    say(f"{names}: {label} {ms:.3f} ms, {other_label} {other_ms:.3f}: {other_ms / ms:.2f}x"
        f"   (processor {cpu:.3f}, {other_cpu:.3f}: {other_cpu / cpu:.2f}x)")


def race(bench: Bench, count: int, size: int, options: str = "") -> None:
    run = bench.ours(f"fountain --count {count} --particle-size {size} --frames {FRAMES} {options}")
    ours, love = bench.medians(replace(run, command=(*run.command, "--shot", str(bench.shots / "ours.png"))),
                               bench.love(count, size))
    versus("frame", "ours", ours, "LÖVE", love)
    (light, spread), (their_light, their_spread) = (brightness_and_spread(bench.shots / f"{name}.png")
                                                    for name in ("ours", "love"))
    say(f"picture: brightness {light / their_light - 1:+.1%}, spread {spread:.1f} px, LÖVE {their_spread:.1f}")


def against_release(bench: Bench, arguments: str, *names: str, **variables: str) -> None:
    runs = bench.ours(arguments), bench.released(arguments)
    ours, released = bench.medians(*(replace(run, variables=run.variables | variables) for run in runs))
    for name in names:
        versus(name, "ours", ours, "0.1", released)
    say(", ".join(f"{key} {ours[key]:,.0f} (0.1: {released[key]:,.0f})" for key in ("particles", "draws", "bytes")))


def scaling(bench: Bench, arguments: str, few: int, many: int, *names: str) -> None:
    seen = bench.medians(*(bench.ours(f"{arguments} --count {count}", build)
                           for build in (bench.build, bench.baseline) for count in (few, many)))
    for name in names:
        versus(name, f"ours at {few:,}", seen[0], f"at {many:,}", seen[1])
        versus(name, f"0.1 at {few:,}", seen[2], f"at {many:,}", seen[3])


def rollback(bench: Bench) -> None:
    ours, snapshot, released = bench.medians(bench.ours("rollback"), bench.ours("rollback --snapshot"),
                                             bench.released("rollback"))
    for label, seen in (("a portable save", ours), ("a snapshot", snapshot)):
        if not seen["restored"]:
            sys.exit(f"{label} did not restore the world")
        for name in ("save", "restore"):
            versus(name, label, seen, "0.1", released)
        say(f"bytes: {label} {seen['saved_bytes']:,.0f}, 0.1 {released['saved_bytes']:,.0f}")


def alone(bench: Bench, arguments: str) -> None:
    (ours,) = bench.medians(bench.ours(arguments))
    say(", ".join(f"{name} {ours[f'{name}_ms']:.2f} ms" for name in ("frame", "slowest", "update", "prepare")))


def seeking(bench: Bench) -> None:
    (ours,) = bench.medians(bench.ours("cruiser --frames 1"))
    say(f"at most {ours['seek_ms']:.2f} ms, and {ours['seek_share']:.1%} of drawing that frame; "
        f"{ours['lit_seek_share']:.1%} while there are particles")


def statelessness(bench: Bench) -> None:
    few, many, love = bench.medians(*(bench.ours(f"fountain --count {count} --frames 3") for count in (10**4, 10**6)),
                                    bench.love(10**6, 4, 3))
    say(f"update+prepare: ours {times(many, 'update+prepare')[0]:.3f} ms, LÖVE's update {love['update_ms']:.1f}")
    say(f"bytes: {many['bytes']:,.0f}, and {few['bytes']:,.0f} at 10,000")


def resting(bench: Bench) -> None:
    few, many = bench.medians(*(bench.ours(f"debris --count {count} --frames 3") for count in (10**5, 10**6)))
    say(f"update {1e6 * few['update_ms']:.0f} ns, then {1e6 * many['update_ms']:.0f}; "
        f"a blast {few['blast_ms']:.2f} ms, then {many['blast_ms']:.2f}")


ROWS: dict[str, tuple[str, Callable[[Bench], None]]] = {
    "points": ("Fountain, 100,000 x 4 px, no compute", lambda b: race(b, 100_000, 4, "--no-compute")),
    "small": ("Fountain, 100,000 x 4 px", lambda b: race(b, 100_000, 4)),
    "large": ("Fountain, 10,000 x 32 px", lambda b: race(b, 10_000, 32)),
    "gles": ("Fountain, 100,000 x 4 px, on OpenGL ES", lambda b: race(b, 100_000, 4, "--gles")),
    "cruiser": ("The cruiser, high quality", lambda b: against_release(b, "cruiser --frames 60", "frame", "slowest")),
    "fleet": ("A fleet of 200 that dies", lambda b: against_release(b, "fleet", "frame", "prepare", "update")),
    "battle": ("A battle of 200", lambda b: against_release(b, "battle", "frame", "prepare", "update")),
    "scaling": ("A fleet of 200, then of 1,000, each filling the screen",
                lambda b: scaling(b, "fleet --frames 20", 200, 1000, "update+prepare", "update")),
    "crowd": ("100 deaths in a crowd, then 1,000", lambda b: scaling(b, "crowd", 100, 1000, "update")),
    "rollback": ("A rollback, after 420 deaths", rollback),
    "start": ("Create, preload and a first frame, with a cold shader cache",
              lambda b: against_release(b, "start", "start", MESA_SHADER_CACHE_DISABLE="true",
                                        __GL_SHADER_DISK_CACHE="0")),
    "seek": ("Seeking the cruiser", seeking),
    "stateless": ("The processor's share of 1,000,000 particles", statelessness),
    "debris": ("100,000 resting debris, then 1,000,000", resting),
    "gpu-million": ("Fountain, 1,000,000 x 4 px", lambda b: race(b, 1_000_000, 4)),
    "gpu-ten-million": ("Fountain, 10,000,000 x 4 px", lambda b: alone(b, "fountain --count 10000000")),
    "gpu-fleet": ("500 cruisers that die, at 1920x1080", lambda b: alone(b, "fleet --count 500")),
    "gpu-battle": ("A battle of 500, at 1920x1080", lambda b: alone(b, "battle --count 500")),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help="default: all, but those named gpu-* only on a GPU")
    parser.add_argument("--list", action="store_true", help="names the rows")
    parser.add_argument("--rounds", type=int, default=5, help="of each run, of which the median counts")
    parser.add_argument("--build", type=Path, default=Path("build"), help="this tree's build folder")
    parser.add_argument("--baseline", type=Path, default=Path("build/baseline/build"), help="that of release 0.1")
    given = parser.parse_args()
    if given.list:
        print("\n".join(f"{name:17}{title}" for name, (title, _) in ROWS.items()))
        return
    if given.rows and given.rows[0].isdigit():
        given.rounds = int(given.rows.pop(0))
    for name in set(given.rows) - set(ROWS):
        parser.error(f'there is no row "{name}"; see --list')
    has_baseline = (given.baseline / "src/libbrisance.so.0").exists()
    if not has_baseline and not (given.rows and all(name.startswith("gpu-") for name in given.rows)):
        parser.error(f"{given.baseline} has no src/libbrisance.so.0, which only the gpu-* rows can do without")

    with tempfile.TemporaryDirectory() as shots:
        bench = Bench(given.build.resolve(), given.baseline.resolve(), max(given.rounds, 1), Path(shots))
        renderer = bench.ours("fountain --count 1 --frames 1 --size 16x16").once()["renderer"]
        print(f"{renderer}, {os.cpu_count()} cores. Each ratio is the second time over the first.", flush=True)
        for name in given.rows or [each for each in ROWS if "llvmpipe" not in renderer or not each.startswith("gpu-")]:
            print(f"{name}: {ROWS[name][0]}", flush=True)
            ROWS[name][1](bench)


if __name__ == "__main__":
    main()
