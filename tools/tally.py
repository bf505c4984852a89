"""Prints how many tests passed, failed and were skipped. Usage: tally.py TESTLOG.json MESON_EXIT_STATUS

Each case of a cmocka program counts as one, and so does each program that is not cmocka's.
"""

import json
import re
import sys
from collections import Counter

CASE = re.compile(r"^\[ RUN      \] (\S+)$", re.MULTILINE)


def outcome_of(case: str, output: str) -> str:
    for mark, outcome in ("       OK ", "passed"), ("  SKIPPED ", "skipped"):
        if f"[{mark}] {case}\n" in output:
            return outcome
    return "failed"


def tally(result: str, output: str) -> Counter[str]:
    overall = {"OK": "passed", "EXPECTEDFAIL": "passed", "SKIP": "skipped"}.get(result, "failed")
    counts = Counter(outcome_of(case, output) for case in CASE.findall(output))
    if not counts or (overall == "failed" and not counts["failed"]):  # a leak shows only after the last case
        counts[overall] += 1
    return counts


def main(path: str, status: str) -> None:
    total: Counter[str] = Counter()
    with open(path, encoding="utf-8") as log:
        for program in map(json.loads, log):
            total += tally(program["result"], program.get("stdout", "") + "\n")
    print(total["passed"], total["failed"] or int(status != "0"), total["skipped"])


if __name__ == "__main__":
    main(*sys.argv[1:])
