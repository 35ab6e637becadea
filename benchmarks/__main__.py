"""Run every benchmark in turn, each in a process of its own: `python -m benchmarks [NAME ...]`."""

import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent


def available() -> list[str]:
    modules = [path for path in HERE.glob("[!_]*.py") if '"__main__"' in path.read_text()]
    packages = [path.parent for path in HERE.glob("[!_]*/__main__.py")]
    return sorted(path.stem for path in modules + packages)


def main() -> None:
    failed = []
    for name in sys.argv[1:] or available():
        print(f"\n=== python -m benchmarks.{name}", flush=True)
        if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=False).returncode:
            failed.append(name)
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
