"""Run every benchmark, or those named: `python -m bench notation`. Exits 1 on a miss."""

import subprocess
import sys
from pathlib import Path


def main(names: list[str]) -> int:
    modules = sorted(path.stem for path in Path(__file__).parent.glob("bench_*.py"))
    chosen = [module for module in modules if not names or module.removeprefix("bench_") in names]
    if not chosen:
        sys.exit(f"Name one of: {', '.join(module.removeprefix('bench_') for module in modules)}")
    # A process each, so that one benchmark's memory and caches are not another's.
    runs = [subprocess.run([sys.executable, "-m", f"bench.{m}"], check=False) for m in chosen]
    return int(any(run.returncode for run in runs))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
