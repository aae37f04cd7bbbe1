"""Builds the compiled modules. KINGSAFE_BUILD chooses among the kinds of build in FLAGS."""

import multiprocessing
import os

import numpy as np
from Cython.Build import cythonize
from Cython.Compiler import Options
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

MODULES = [  # the slowest to compile come first, so that the cores finish together
    "kingsafe.kernel.core",
    "kingsafe.pgn.scanner",
    "kingsafe.data.filler",
    "kingsafe.collection.replayer",
    "kingsafe.polyglot.finder",
    "kingsafe.openings.index",
    "kingsafe.syzygy.prober",
    "kingsafe.problems.prover",
    "kingsafe.bot.searcher",
    "kingsafe.chess.core",
    "kingsafe.training.fitter",
]
ALWAYS_INLINE = "-DCYTHON_INLINE=inline __attribute__((always_inline))"
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
FLAGS = {
    # The generators are written as small functions that only pay off when really inlined.
    "release": ["-O3", "-g0", "-Wno-array-bounds", ALWAYS_INLINE],
    "quick": ["-O1", "-g0"],
    "sanitize": ["-O1", "-g1", "-fno-wrapv", "-DKS_SANITIZED", *SANITIZERS],
}
BUILD = os.environ.get("KINGSAFE_BUILD", "release")

Options.warning_errors = True  # a misspelt C type is otherwise only a warning


class IncrementalBuild(build_ext):
    """Compiles the modules side by side and, in a checkout, only those that have changed."""

    def run(self) -> None:
        self.parallel = True
        if self.inplace:  # an editable install would start afresh in a temporary folder
            self.build_lib = self.build_temp = f"build/{BUILD}"
        super().run()

    def build_extension(self, ext: Extension) -> None:
        if self.compiler.compiler_type != "msvc":  # which optimises unasked
            is_x86 = self.plat_name.endswith(("x86_64", "amd64"))  # the target, not this machine
            ext.extra_compile_args = FLAGS[BUILD] + (["-mpopcnt"] if is_x86 else [])
            ext.extra_link_args = SANITIZERS if BUILD == "sanitize" else []
        super().build_extension(ext)

    def copy_extensions_to_source(self) -> None:
        self.force = True  # or the newer modules of another kind of build would stay
        super().copy_extensions_to_source()


setup(
    cmdclass={"build_ext": IncrementalBuild},
    ext_modules=cythonize(
        [
            Extension(
                name,
                [f"src/{name.replace('.', '/')}.pyx"],
                include_dirs=["src", np.get_include()],  # NumPy's are for the filler and the fitter
                depends=["setup.py"],
            )
            for name in MODULES
        ],
        build_dir="build",
        # A process that is not forked would run this script again.
        nthreads=os.cpu_count() if multiprocessing.get_start_method() == "fork" else 0,
        include_path=["src"],
        compiler_directives={
            "language_level": 3,
            "freethreading_compatible": True,  # see kernel/board/locking.py
            "binding": False,  # plain method descriptors are the cheapest to call
            "auto_pickle": False,
            "autotestdict": False,
            "boundscheck": False,
            "wraparound": False,
            "cdivision": True,
            "infer_types": True,
            "embedsignature": True,
            "embedsignature.format": "clinic",
        },
    ),
)
