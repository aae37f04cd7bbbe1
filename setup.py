"""Builds the compiled modules; with KINGSAFE_SANITIZE=1, under ASan and UBSan."""

import os
import platform
import sys

import numpy as np
from Cython.Build import cythonize
from Cython.Compiler import Options
from setuptools import Extension, setup

MODULES = [
    "kingsafe.kernel.core",
    "kingsafe.pgn.scanner",
    "kingsafe.data.filler",
    "kingsafe.bot.searcher",
]
ALWAYS_INLINE = "-DCYTHON_INLINE=inline __attribute__((always_inline))"
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]

if sys.platform == "win32":
    compile_flags, link_flags = ["/O2"], []
elif os.environ.get("KINGSAFE_SANITIZE"):
    compile_flags, link_flags = ["-O1", "-g1", "-fno-wrapv", *SANITIZERS], SANITIZERS
else:
    # The generators are written as small functions that only pay off when really inlined.
    compile_flags, link_flags = ["-O3", "-g0", "-Wno-array-bounds", ALWAYS_INLINE], []
if sys.platform != "win32" and platform.machine() == "x86_64":
    compile_flags.append("-mpopcnt")

Options.warning_errors = True  # a misspelt C type is otherwise only a warning

setup(
    ext_modules=cythonize(
        [
            Extension(
                name,
                [f"src/{name.replace('.', '/')}.pyx"],
                include_dirs=[np.get_include()],  # only the filler uses it
                extra_compile_args=compile_flags,
                extra_link_args=link_flags,
            )
            for name in MODULES
        ],
        build_dir="build",
        include_path=["src"],
        compiler_directives={
            "language_level": 3,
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
    )
)
