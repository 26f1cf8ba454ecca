# Give the two arguments their values before use.
# OSS-Fuzz's `base-builder` image, on Ubuntu 24.04 or later:
ARG BASE_BUILDER
FROM ${BASE_BUILDER}
# The git URL of the llvm-project to fuzz:
ARG LLVM_REPOSITORY

RUN apt-get update && apt-get install -y ninja-build zip libcereal-dev libmimalloc-dev
RUN git clone --depth 1 "${LLVM_REPOSITORY:?}" llvm-project
COPY . $SRC/lanefuzz
WORKDIR lanefuzz
COPY .clusterfuzzlite/build.sh $SRC/
