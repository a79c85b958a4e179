"""Install the programs that the tests drive, where that can be done. Otherwise say which."""

import os
import shutil
import subprocess
from pathlib import Path

# The headless shell is first because it does not draw a toolbar for every page that is opened.
_BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")


def chromium() -> str | None:
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _BROWSERS)), None)


def postgres_folder() -> Path | None:
    """Debian keeps the server's programs off the PATH."""
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")) or [shutil.which("initdb")]
    return Path(found[-1]).resolve().parent if found[-1] else None


def missing() -> list[str]:
    found = {
        "chromium-headless-shell": chromium(),
        "postgresql": postgres_folder(),
        "poppler-utils": shutil.which("pdftotext"),
        "openssl": shutil.which("openssl"),
        "webkit2gtk-driver": shutil.which("WebKitWebDriver"),
        "xvfb": shutil.which("Xvfb"),
    }
    return [package for package, present in found.items() if not present]


def main() -> None:
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    if missing() and is_root and shutil.which("apt-get"):
        quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        for step in (["update"], ["install", "-y", "--no-install-recommends", *missing()]):
            subprocess.run(["apt-get", "-qq", *step], env=quiet, check=False)
    for package in missing():
        print(f"Install {package} to run the tests that need it. Until then they are skipped.")


if __name__ == "__main__":
    main()
