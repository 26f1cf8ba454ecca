load("//bazel:folder.bzl", "COPTS", "lanefuzz_folder")

package(default_visibility = ["//visibility:public"])

# Bazel has no rule for precompiled headers. Compiling the header as a source gives one that was
# made with exactly the toolchain's flags.
genrule(
    name = "precompiled_source",
    srcs = ["core/precompiled.h"],
    outs = ["precompiled.cpp"],
    cmd = "cp $< $@",
)

cc_library(
    name = "precompiled_library",
    srcs = ["precompiled.cpp"],
    copts = COPTS + [
        "-Xclang=-emit-pch",
        "-Xclang=-fno-pch-timestamp",
        "-fpch-instantiate-templates",
    ],
    linkstatic = True,
    tags = ["manual"],
    deps = ["@llvm"],
)

filegroup(
    name = "precompiled",
    srcs = [":precompiled_library"],
    output_group = "compilation_outputs",
)

cc_library(
    name = "llvm",
    additional_linker_inputs = [
        "compiler/backend_code.ld",
        "core/mir_names.rsp",
    ],
    linkopts = [
        "-fuse-ld=lld",
        "-no-pie",
        "-Wl,--gc-sections",
        "-Wl,-T,$(location compiler/backend_code.ld)",
        "-Wl,@$(location core/mir_names.rsp)",
    ],
    deps = ["@llvm"],
)

lanefuzz_folder("core", [":llvm"])

lanefuzz_folder("passes", [":core"])

lanefuzz_folder("compiler", [":passes"])

lanefuzz_folder("emulators", [":compiler"])

lanefuzz_folder("oracles", [":emulators"])

lanefuzz_folder("store", [":oracles"])

lanefuzz_folder("triage", [":store"])

lanefuzz_folder(
    "fuzzers",
    [
        ":triage",
        "@llvm//:libfuzzer",
    ],
)

lanefuzz_folder(
    "cli",
    [":fuzzers"],
    alwayslink = True,
)

filegroup(
    name = "corpus_files",
    srcs = glob(["corpus/**"]),
)

# A program in bin/ finds what ships with it in share/ beside that.
genrule(
    name = "shipped_files",
    srcs = [":corpus_files"],
    outs = ["share/lanefuzz/" + path for path in glob(["corpus/**"])],
    cmd = "for file in $(SRCS); do cp $$file $(RULEDIR)/share/lanefuzz/corpus/$${file#*corpus/}; done",
)

# The two stubs through which afl-fuzz drives a job.
cc_binary(
    name = "lib/lanefuzz/afl-target",
    srcs = [
        "fuzzers/afl_link.h",
        "fuzzers/entry/afl_target.cpp",
        "fuzzers/novelty_mark.h",
    ],
)

cc_binary(
    name = "lib/lanefuzz/afl-mutator.so",
    srcs = [
        "fuzzers/afl_link.h",
        "fuzzers/entry/afl_mutator.cpp",
    ],
    linkshared = True,
)

cc_binary(
    name = "bin/lanefuzz",
    data = [
        ":lib/lanefuzz/afl-mutator.so",
        ":lib/lanefuzz/afl-target",
        ":shipped_files",
    ],
    deps = [":cli"],
)

alias(
    name = "lanefuzz",
    actual = ":bin/lanefuzz",
)

sh_test(
    name = "short_campaign_test",
    timeout = "long",
    srcs = ["fuzzers/short_campaign_test.sh"],
    args = ["$(rootpath :lanefuzz)"],
    data = [":lanefuzz"],
)
