load("@lanefuzz//bazel:fuzz.bzl", "lanefuzz_test")

lanefuzz_test(
    name = "fuzz_llc",
    fuzz_args = ["--jobs=1"],
    known = glob(["known/*"]),
    lanefuzz = "@prebuilt//:lanefuzz",
    llc = "@llvm//:llc",
    minutes = 0.2,
    targets = ["sm_90"],
)
