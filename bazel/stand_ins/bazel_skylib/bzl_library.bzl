"""Only documentation tools read these targets."""

def bzl_library(name, srcs = [], **_):
    native.filegroup(name = name, srcs = srcs)
