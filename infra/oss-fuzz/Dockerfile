# Give the three arguments their values when the project is submitted.
# OSS-Fuzz's `base-builder` image, on Ubuntu 24.04 or later:
ARG BASE_BUILDER
FROM ${BASE_BUILDER}
# The git URLs of lanefuzz and of llvm-project:
ARG LANEFUZZ_REPOSITORY
ARG LLVM_REPOSITORY

RUN apt-get update && apt-get install -y ninja-build zip libcereal-dev libmimalloc-dev
RUN git clone --depth 1 "${LLVM_REPOSITORY:?}" llvm-project
RUN git clone --depth 1 "${LANEFUZZ_REPOSITORY:?}" lanefuzz
WORKDIR lanefuzz
COPY build.sh $SRC/
