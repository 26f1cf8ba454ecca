workspace(name = "lanefuzz")

load("//bazel:llvm.bzl", "llvm_repository")

llvm_repository(name = "llvm")

# Bazel's own tools load these three. Stand-ins keep the build from downloading anything.
local_repository(
    name = "rules_cc",
    path = "bazel/stand_ins/rules_cc",
)

local_repository(
    name = "bazel_skylib",
    path = "bazel/stand_ins/bazel_skylib",
)

local_repository(
    name = "rules_python",
    path = "bazel/stand_ins/rules_python",
)
