"""A repository for the LLVM that LLVM_CONFIG names."""

_BUILD = """
cc_library(
    name = "llvm",
    textual_hdrs = glob(["include*/**"]),
    includes = {includes},
    defines = {defines},
    linkopts = {linkopts},
    visibility = ["//visibility:public"],
)

cc_import(name = "libfuzzer", static_library = "libfuzzer.a", visibility = ["//visibility:public"])
"""

def _ask(context, *command):
    result = context.execute(command)
    if result.return_code != 0:
        fail("{} failed; run scripts/test, or set LLVM_CONFIG\n{}".format(command[0], result.stderr))
    return result.stdout.strip()

def _words(text):
    return [word for word in text.replace("\n", " ").split(" ") if word]

def _llvm_repository(context):
    config = context.os.environ.get("LLVM_CONFIG", "llvm-config-22")
    bindir = _ask(context, config, "--bindir")
    includes = []
    defines = ["LANEFUZZ_LLVM_BINDIR='\"{}\"'".format(bindir)]
    for flag in _words(_ask(context, config, "--cppflags")):
        if flag.startswith("-I"):
            includes.append("include{}".format(len(includes)))
            context.symlink(flag[2:], includes[-1])
        elif flag.startswith("-D"):
            defines.append(flag[2:])

    components = _words(context.read(Label("//:compiler/llvm_components.txt")))
    libraries = _ask(context, config, "--link-static", "--libfiles", "--system-libs", *components)
    compiler = context.os.environ.get("CC", "clang-22")
    if "clang" not in _ask(context, compiler, "--version"):
        fail("{} is not clang, which lanefuzz needs; pass --repo_env=CC=clang-22".format(compiler))
    resources = _ask(context, compiler, "-print-resource-dir")
    context.symlink(resources + "/lib/linux/libclang_rt.fuzzer_no_main-x86_64.a", "libfuzzer.a")
    context.file("BUILD", _BUILD.format(
        includes = includes,
        defines = defines,
        linkopts = ["-lmimalloc"] + _words(libraries),
    ))
    has_rtti = _ask(context, config, "--has-rtti") == "YES"

    # The linker may pick our copy of an inline function of LLVM's, so it must assert as theirs does.
    copts = ["-UNDEBUG" if _ask(context, config, "--assertion-mode") == "ON" else "-DNDEBUG"]
    context.file("settings.bzl", "LLVM_COPTS = {}\n".format(copts + ([] if has_rtti else ["-fno-rtti"])))

llvm_repository = repository_rule(_llvm_repository, environ = ["LLVM_CONFIG", "CC"], local = True)
