"""Build for another kind of machine or Python, and run the tests there.

    try_machine.py NAME [PYTEST'S ARGUMENTS]

`make NAME` runs this, with uv's path in UV, and docs/machines.md says what each needs. All that
it makes is kept in build/machines/NAME, where `python` starts that machine's Python with Kingsafe.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
CROSS_PYTHON, FREE_PYTHON = "3.13", "3.14"
# Emulation is slow, so it has only the tests of the rules, and some of each other compiled module.
EMULATED_TESTS = (
    *("tests/kernel", "tests/rules", "tests/play", "tests/study"),
    *("tests/pgn/test_reading.py", "tests/data/test_describe.py", "tests/data/test_boards.py"),
    *("tests/bot/test_networks.py", "tests/training/test_fitting.py"),
    *("tests/collection/test_against_a_scan.py", "tests/problems/test_solving.py"),
    *("tests/chess/test_boards.py", "tests/syzygy/test_values.py"),
    *("tests/test_polyglot.py", "tests/test_openings.py"),
)
QUICK = ("-m", "not slow and not soak")
# These need a browser or the linter; the others, PostgreSQL's client.
NEEDING_PROGRAMS = ("--ignore=tests/page", "--ignore=tests/test_stubs.py")
NEEDING_MORE = (
    *NEEDING_PROGRAMS,
    "--ignore=tests/service/test_durability.py",
    "--ignore=tests/server/test_failures.py",
)
TOOLS = ("beautifulsoup4", "berserk", "chess", "httpx", "hypothesis", "pytest")
EXTRAS = ("data", "dask", "envs", "pictures", "server", "train")


def run(*command: object, **environment: str) -> None:
    words = [str(word) for word in command]
    if status := subprocess.run(
        words, cwd=ROOT, env=os.environ | environment, check=False
    ).returncode:
        sys.exit(status)


def require(*programs: str) -> None:
    if missing := [name for name in programs if not shutil.which(name)]:
        sys.exit(f"Install {' and '.join(missing)} first: see docs/machines.md.")


def requirements(*extras: str) -> list[str]:
    project = SETTINGS["project"]
    optional = (each for name in extras for each in project["optional-dependencies"][name])
    return [*project["dependencies"], *(each for each in optional if "kingsafe" not in each)]


def test_tools(*names: str) -> list[str]:
    return [pin for pin in SETTINGS["dependency-groups"]["test"] if pin.split("==")[0] in names]


@dataclass
class Machine:
    """A folder with a Python, its packages and a build."""

    home: Path
    variables: dict[str, str] = field(default_factory=dict)

    def fetch_python(self, *specification: str) -> Path:
        prefix = self.home / "prefix"
        if not prefix.exists():
            require("micromamba")
            run("micromamba", "create", "-qy", "-p", prefix, "-c", "conda-forge", *specification)
        return prefix

    def install(self, *arguments: object) -> None:
        run(os.environ["UV"], "pip", "install", "--quiet", "--no-config", *arguments)

    def build(self, python: object, packages: Path, *options: object, **environment: str) -> None:
        """With setup.py, lightly optimised unless KINGSAFE_BUILD says otherwise."""
        kind = os.environ.get("KINGSAFE_BUILD", "quick")
        built = self.home / kind
        folders = ("--build-base", built, "--build-lib", built / "lib")
        steps = ("build", *folders, "build_ext", *options, "egg_info", "--egg-base", packages)
        run(python, "setup.py", "--quiet", *steps, KINGSAFE_BUILD=kind, **environment)
        shutil.rmtree(packages / "kingsafe", ignore_errors=True)
        shutil.copytree(built / "lib" / "kingsafe", packages / "kingsafe")

    def install_for(self, platform: str, packages: Path, *wanted: str) -> None:
        target = ("--python-platform", platform, "--python-version", CROSS_PYTHON)
        self.install(*target, "--target", packages, *wanted, *test_tools(*TOOLS))

    def cross_build(
        self,
        compiler: str,
        platform: str,
        suffix: str,
        headers: Path,
        packages: Path,
        *options: object,
    ) -> None:
        """This machine's Python runs setup.py, and the other's headers come before its own."""
        self.build(
            sys.executable,
            packages,
            *options,
            CC=compiler,
            LDSHARED=f"{compiler} -shared",
            CFLAGS=f"-DNDEBUG -fwrapv -I{headers} -I{packages}/numpy/_core/include",
            SETUPTOOLS_EXT_SUFFIX=suffix,
            _PYTHON_HOST_PLATFORM=platform,
        )

    def starter(self, *command: object) -> Path:
        settings = (f"{name}={value}" for name, value in self.variables.items())
        script = self.home / "python"
        words = shlex.join(["env", *settings, *map(str, command)])
        script.write_text(f'#!/bin/sh\nexec {words} "$@"\n', encoding="utf-8")
        script.chmod(0o755)
        return script


def arm(machine: Machine) -> tuple[Path, list[str]]:
    """Linux on aarch64, under qemu-user."""
    compiler = "aarch64-linux-gnu-gcc"
    require(compiler, "qemu-aarch64")
    prefix = machine.fetch_python("--platform", "linux-aarch64", f"python={CROSS_PYTHON}")
    packages = prefix / "lib" / f"python{CROSS_PYTHON}" / "site-packages"
    machine.install_for("aarch64-manylinux_2_28", packages, *requirements(*EXTRAS))
    headers = prefix / "include" / f"python{CROSS_PYTHON}"
    machine.cross_build(compiler, "linux-aarch64", ".so", headers, packages)
    libc = subprocess.check_output([compiler, "-print-file-name=libc.so.6"], text=True)
    emulator = ("qemu-aarch64", "-L", Path(libc.strip()).resolve().parent.parent)
    # Python is told that the script is its own path, so that tests can start another.
    machine.variables["PYTHONHOME"] = str(prefix)
    python = machine.starter(*emulator, "-0", machine.home / "python", prefix / "bin" / "python")
    return python, [*QUICK, *NEEDING_MORE, *EMULATED_TESTS]


def windows(machine: Machine) -> tuple[Path, list[str]]:
    """Windows on x86-64, under Wine."""
    compiler = "x86_64-w64-mingw32-gcc"
    require(compiler, "wine")
    prefix = machine.fetch_python("--platform", "win-64", f"python={CROSS_PYTHON}")
    packages = prefix / "Lib" / "site-packages"
    machine.install_for("x86_64-pc-windows-msvc", packages, *requirements(*EXTRAS))
    # MinGW's usual C library would not know Python's file descriptors.
    library = ("-L", prefix / "libs", "-l", f"python{CROSS_PYTHON.replace('.', '')} ucrtbase")
    machine.cross_build(compiler, "win-amd64", ".pyd", prefix / "include", packages, *library)
    # Packages written in Rust need this function, which Wine 8 has only under its older name.
    forward = machine.home / "bcryptprimitives.def"
    forward.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n", encoding="utf-8")
    run(compiler, "-shared", forward, "-o", prefix / "bcryptprimitives.dll")
    (prefix / "DLLs" / "_wmi.pyd").unlink(missing_ok=True)  # it crashes Wine 8, and is optional
    # Wine 8 lacks this function too, and shutil copies files itself where there is none.
    (packages / "wine.pth").write_text("import _winapi; del _winapi.CopyFile2\n", encoding="utf-8")
    machine.variables |= {
        "WINEPREFIX": str(machine.home / "wine"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "ucrtbase=n,b",  # Microsoft's C library, which came with the Python
    }
    run(machine.starter("wine"), "winecfg", "-v", "win10")
    # Wine 8 gives Python no usable handle for output that goes to a file.
    piped = ("bash", "-o", "pipefail", "-c", '"$0" "$@" 2>&1 | cat', "wine", prefix / "python.exe")
    return machine.starter(*piped), [*QUICK, *NEEDING_MORE]


def free_threaded(machine: Machine) -> tuple[Path, list[str]]:
    """This machine, with a Python that has no GIL."""
    python = machine.fetch_python(f"python-freethreading={FREE_PYTHON}") / "bin" / "python"
    wanted = (*requirements(*EXTRAS), *test_tools(*TOOLS))
    machine.install("--python", python, *wanted, *SETTINGS["build-system"]["requires"])
    machine.build(python, packages_of(python))
    return machine.starter(python), [*QUICK, *NEEDING_MORE]


def oldest(machine: Machine) -> tuple[Path, list[str]]:
    """This machine and its build, with each dependency at its lower bound."""
    python = machine.home / "prefix" / "bin" / "python"
    run(
        os.environ["UV"],
        "venv",
        "--quiet",
        "--allow-existing",
        "--python",
        sys.executable,
        python.parents[1],
    )
    bounds = requirements(*SETTINGS["project"]["optional-dependencies"])
    pins = (re.sub("[>~]=", "==", each) for each in bounds)
    machine.install("--python", python, *pins, *test_tools(*TOOLS, "pyffish", "pygame-ce"))
    (packages_of(python) / "kingsafe.pth").write_text(str(ROOT / "src"), encoding="utf-8")
    needing_newer = ("-k", "not schemathesis and not pgx")
    return machine.starter(python), [*NEEDING_PROGRAMS, *needing_newer]


def packages_of(python: Path) -> Path:
    return next(python.parent.parent.glob("lib/python3.??*/site-packages")).resolve()


MACHINES = {"arm": arm, "windows": windows, "free-threaded": free_threaded, "oldest": oldest}

if __name__ == "__main__":
    name, *chosen = sys.argv[1:]
    home = ROOT / "build" / "machines" / name
    home.mkdir(parents=True, exist_ok=True)
    starter, usual = MACHINES[name](Machine(home))
    # The tests start hundreds of Pythons, which would each compile all that they import.
    run(starter, "-m", "pytest", *(chosen or usual), PYTHONDONTWRITEBYTECODE="")
