"""A test that fuzzes an llc, for other repositories to load. docs/continuous.md has an example."""

def _quoted(word):
    return "'{}'".format(word.replace("'", "'\\''").replace("$", "$$"))

def lanefuzz_test(
        name,
        llc,
        minutes = 10,
        targets = [],
        known = [],
        fuzz_args = [],
        lanefuzz = Label("//:lanefuzz"),
        data = [],
        tags = [],
        **kwargs):
    """Fuzzes `llc`, and fails while the campaign holds a finding that is neither known nor fixed.

    Each finding is a case in the test's JUnit file. With `--test_env=LANEFUZZ_CAMPAIGNS=/a/folder`
    the campaign is kept there between runs; without, each run starts afresh.

    Args:
      name: the test's name.
      llc: the llc to judge with.
      minutes: how long to fuzz. Above 45, give Bazel a longer --test_timeout.
      targets: CPU names, "amdgpu" or "nvptx"; a spread of both back ends if empty.
      known: the files of known faults, in place of the ones that ship with lanefuzz.
      fuzz_args: more words for `lanefuzz fuzz`.
      lanefuzz: the program, if not the one built from this repository.
      data: more files that the run needs, such as the llvm-mc beside `llc`.
      tags: more tags for the test.
      **kwargs: passed on to `sh_test`.
    """
    driver = Label("//infra/ci:fuzz.sh")
    words = ["--time={}m".format(minutes)] + ["--target=" + target for target in targets] + fuzz_args
    native.sh_test(
        name = name,
        srcs = [Label("//bazel:fuzz_test.sh")],
        args = ["$(rootpath {})".format(label) for label in [driver, lanefuzz, llc]] +
               ["$(rootpaths {})".format(label) for label in known] +
               ["--"] + [_quoted(word) for word in words],
        data = [driver, lanefuzz, llc] + known + data,
        timeout = kwargs.pop("timeout", "eternal"),
        # It uses every core, writes outside the sandbox, and finds other things each time.
        tags = tags + ["exclusive", "external", "local"],
        **kwargs
    )
