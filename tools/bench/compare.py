"""Measures each speed target against LÖVE or against a smaller run, and compares the fountains' pictures."""
import argparse
import math
import os
import shlex
import statistics
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

WIDTH, HEIGHT = 1280, 720
FRAMES = 15

Figures = dict[str, str]


@dataclass(frozen=True)
class Run:
    command: tuple[str, ...]
    variables: tuple[tuple[str, str], ...] = ()

    def once(self) -> Figures:
        environment = os.environ | dict(self.variables)
        line = subprocess.run(self.command, env=environment, check=True, stdout=subprocess.PIPE, text=True).stdout
        return dict(word.split("=", 1) for word in shlex.split(line) if "=" in word)


class Bench:
    def __init__(self, program: str, rounds: int, shots: Path) -> None:
        self.program, self.rounds, self.shots = program, rounds, shots

    def ours(self, arguments: str) -> Run:
        return Run((self.program, "bench", *arguments.split()))

    def fountain(self, count: int, size: int, frames: int = FRAMES) -> Run:
        run = self.ours(f"fountain --count {count} --particle-size {size} --frames {frames}")
        return Run((*run.command, "--shot", str(self.shots / "ours.png")))

    def love(self, count: int, size: int, frames: int = FRAMES) -> Run:
        variables = {"N": count, "SIZE": size, "FRAMES": frames, "SHOT": self.shots / "love.png"}
        return Run(("love", str(Path(__file__).parent / "love")),
                   (("SDL_VIDEODRIVER", "offscreen"), *((name, str(value)) for name, value in variables.items())))

    def medians(self, *runs: Run, rounds: int = 0) -> list[dict[str, float]]:
        """The runs take turns, so that a busy spell costs each of them alike."""
        seen = [[run.once() for run in runs] for _ in range(rounds or self.rounds)]
        return [{key: statistics.median(float(each[key]) for each in lines) for key in lines[0] if key != "renderer"}
                for lines in zip(*seen)]


def brightness_and_spread(shot: Path) -> tuple[float, float]:
    """The sum of all channels, and their mean distance from the centre."""
    decode = ["ffmpeg", "-v", "error", "-i", str(shot), "-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
    pixels = subprocess.run(decode, check=True, stdout=subprocess.PIPE).stdout
    total = moment = 0.0
    for i in range(WIDTH * HEIGHT):
        light = sum(pixels[3 * i : 3 * i + 3])
        total += light
        moment += light * math.hypot(i % WIDTH + 0.5 - WIDTH / 2, i // WIDTH + 0.5 - HEIGHT / 2)
    return total, moment / total


def report(work: str, figures: str, target: str, is_met: bool) -> None:
    print(f"{work}\n    {figures}\n    target: {target}: {'met' if is_met else 'MISSED'}", flush=True)


def race(bench: Bench, count: int, size: int, target: float) -> None:
    ours, love = bench.medians(bench.fountain(count, size), bench.love(count, size))
    ratio = love["frame_ms"] / ours["frame_ms"]
    report(f"Fountain, {count:,} x {size} px",
           f"{ours['frame_ms']:.1f} ms, LÖVE {love['frame_ms']:.1f} ms: {ratio:.2f}x",
           f"at least {target}x", ratio >= target)
    (light, spread), (their_light, their_spread) = (brightness_and_spread(bench.shots / f"{name}.png")
                                                    for name in ("ours", "love"))
    report("  its picture",
           f"brightness {light / their_light - 1:+.1%}, spread {spread:.1f} px, LÖVE {their_spread:.1f} px",
           "both within 5%", abs(light / their_light - 1) < 0.05 and abs(spread / their_spread - 1) < 0.05)


def on_software(bench: Bench) -> None:
    race(bench, 100_000, 4, 2.5)
    race(bench, 10_000, 32, 1.5)
    ours, love = bench.medians(bench.ours("cruiser --quality low"), bench.love(10_000, 32))
    report("The cruiser's slowest frame, low quality", f"{ours['slowest_ms']:.1f} ms, LÖVE {love['frame_ms']:.1f} ms",
           "no slower than LÖVE's 10,000 x 32 px", ours["slowest_ms"] <= love["frame_ms"])
    (ours,) = bench.medians(bench.ours("cruiser --frames 1"))
    report("Seeking the cruiser",
           f"at most {ours['seek_ms']:.2f} ms, and {ours['seek_share']:.1%} of drawing that frame; "
           f"{ours['lit_seek_share']:.1%} while there are particles",
           "under 10%", ours["seek_share"] < 0.1)


def on_gpu(bench: Bench) -> None:
    race(bench, 1_000_000, 4, 25)
    for work, arguments in (("Fountain, 10,000,000 x 4 px", "fountain --count 10000000"), ("Fleet of 200", "fleet")):
        (ours,) = bench.medians(bench.ours(arguments))
        report(work, f"{ours['frame_ms']:.2f} ms, at worst {ours['slowest_ms']:.2f} ms", "under 16.7 ms",
               ours["frame_ms"] < 16.7)


def on_processor(bench: Bench) -> None:
    few, many, love = bench.medians(bench.fountain(10_000, 4), bench.fountain(1_000_000, 4),
                                    bench.love(1_000_000, 4, 3), rounds=min(bench.rounds, 3))
    share = (many["update_ms"] + many["prepare_ms"]) / love["update_ms"]
    report("Update at 1,000,000 particles",
           f"{many['update_ms']:.4f} ms and {many['prepare_ms']:.3f} ms to prepare, LÖVE {love['update_ms']:.1f} ms: "
           f"{share:.2%}; {many['bytes']:.0f} bytes, and {few['bytes']:.0f} at 10,000",
           "under 1%, in the same memory", share < 0.01 and many["bytes"] == few["bytes"])

    fleet = "fleet --mixed --frames 2 --zoom 0.085"  # at which 1,000 ships fill the screen
    small, large = bench.medians(bench.ours(f"{fleet} --count 100"), bench.ours(f"{fleet} --count 1000"),
                                 rounds=min(bench.rounds, 5))
    ratio = large["update_ms"] / small["update_ms"]
    report("Mixed fleet of 100, then 1,000",
           f"update {small['update_ms']:.3f} ms, then {large['update_ms']:.3f} ms: {ratio:.1f}x; "
           f"prepare {small['prepare_ms']:.1f} ms, then {large['prepare_ms']:.1f} ms; "
           f"{small['draws']:.0f} draws, then {large['draws']:.0f}",
           "at most 12x, and the same draws", ratio <= 12 and small["draws"] == large["draws"])

    small, large = bench.medians(*(bench.ours(f"debris --count {count} --frames 3") for count in (100_000, 1_000_000)))
    report("100,000 resting debris, then 1,000,000",
           f"update {1e6 * small['update_ms']:.0f} ns, then {1e6 * large['update_ms']:.0f} ns; "
           f"a blast {small['blast_ms']:.2f} ms, then {large['blast_ms']:.2f} ms",
           "the same, within the fifth that runs vary by",
           all(large[key] <= 1.2 * small[key] for key in ("update_ms", "blast_ms")))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the brisance program")
    parser.add_argument("rounds", type=int, nargs="?", default=9, help="of each run, of which the median counts")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as shots:
        bench = Bench(given.program, max(given.rounds, 1), Path(shots))
        renderer = bench.fountain(1, 4, 1).once()["renderer"]
        print(f"{renderer}, {os.cpu_count()} cores; LÖVE on {bench.love(1, 4, 1).once()['renderer']}", flush=True)
        (on_software if "llvmpipe" in renderer else on_gpu)(bench)
        on_processor(bench)


if __name__ == "__main__":
    main()
