# The plain fuzz target, which infra/oss-fuzz/package.sh ships under one name for each back end.
set(LANEFUZZ_FUZZING_ENGINE -fsanitize=fuzzer CACHE STRING "What gives the fuzz target its main")
option(LANEFUZZ_LLVM_IS_INSTRUMENTED "LLVM was built with the engine's own coverage" OFF)

add_executable(fuzz-target fuzzers/entry/fuzz_target.cpp)
target_precompile_headers(fuzz-target REUSE_FROM precompiled)
set_source_files_properties(fuzzers/entry/fuzz_target.cpp PROPERTIES COMPILE_DEFINITIONS
                            LANEFUZZ_LLVM_IS_INSTRUMENTED=$<BOOL:${LANEFUZZ_LLVM_IS_INSTRUMENTED}>)
# The archive alone, since the target `fuzzers` would bring a second libFuzzer with it.
add_dependencies(fuzz-target fuzzers)
target_link_libraries(fuzz-target PRIVATE $<TARGET_FILE:fuzzers> triage ${LANEFUZZ_FUZZING_ENGINE})
# Shared libraries ship in lib/ beside it. Unlike RUNPATH, RPATH also serves their own needs.
set_target_properties(fuzz-target PROPERTIES BUILD_RPATH "$ORIGIN/lib")
target_link_options(fuzz-target PRIVATE -Wl,--disable-new-dtags)
