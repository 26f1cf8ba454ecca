"""The same rule as CMakeLists.txt has: a folder is a library, and its *_test.cpp files a test."""

load("@llvm//:settings.bzl", "LLVM_COPTS")

COPTS = ["-Wall", "-Wextra", "-Werror", "-Wno-missing-field-initializers", "-ffp-contract=off"] + LLVM_COPTS

PRECOMPILED = dict(
    copts = COPTS + ["-include-pch", "$(execpath //:precompiled)"],
    additional_compiler_inputs = ["//:precompiled"],
)

def lanefuzz_folder(name, deps, alwayslink = False):
    """Defines the library `name` and, if the folder has tests, `bin/name_test`.

    Args:
      name: the folder.
      deps: what the library depends on.
      alwayslink: whether its objects register themselves.
    """
    tests = native.glob([name + "/**/*_test.cpp"], allow_empty = True)
    native.cc_library(
        name = name,
        srcs = native.glob([name + "/**/*.cpp"], exclude = tests + [name + "/entry/**"]),
        hdrs = native.glob([name + "/**/*.h"]),
        textual_hdrs = native.glob([name + "/**/*.inc", name + "/**/*.def"], allow_empty = True),
        deps = deps,
        alwayslink = alwayslink,
        **PRECOMPILED
    )
    if tests:
        native.cc_library(
            name = name + "_tests",
            testonly = True,
            srcs = tests,
            deps = [name],
            alwayslink = True,
            **PRECOMPILED
        )
        native.cc_test(
            name = "bin/" + name + "_test",
            timeout = "long",
            deps = [name + "_tests"],
            linkopts = ["-lgmock_main", "-lgmock", "-lgtest"],
            data = ["//:corpus_files", "//:shipped_files", "//:docs/known-faults.md"] + native.glob([name + "/**"], exclude = ["**/*.cpp", "**/*.h"], allow_empty = True),
        )
