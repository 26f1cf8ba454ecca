#!/usr/bin/env bash
exec "$SRC/lanefuzz/infra/oss-fuzz/build.sh"
