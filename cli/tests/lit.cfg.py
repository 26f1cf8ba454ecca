"""Tests of the lanefuzz program as users call it."""

import os
import shutil
import subprocess
from typing import Any

import lit.formats

config: Any = globals()["config"]
params: dict[str, str] = globals()["lit_config"].params

config.name = "lanefuzz"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".test"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(params["build"], "command-tests")
config.environment["PATH"] = os.pathsep.join(
    [os.path.join(params["build"], "bin"), params["llvm"], os.environ["PATH"]]
)
config.substitutions.append(("%root", os.path.dirname(os.path.dirname(config.test_source_root))))
config.substitutions.append(("%build", params["build"]))

if shutil.which("llc-19"):
    config.available_features.add("llc-19")
if shutil.which("afl-fuzz"):
    config.available_features.add("afl-fuzz")
mount = ["unshare", "--map-root-user", "--mount", "mount", "-t", "tmpfs", "tmpfs", params["build"]]
if subprocess.run(mount, capture_output=True, check=False).returncode == 0:
    config.available_features.add("private-mounts")
