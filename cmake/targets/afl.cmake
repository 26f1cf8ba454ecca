# The two stubs through which afl-fuzz drives a job; see fuzzers/afl_link.h.
add_executable(afl-target fuzzers/entry/afl_target.cpp)
add_library(afl-mutator MODULE fuzzers/entry/afl_mutator.cpp)
set_target_properties(afl-target afl-mutator PROPERTIES PREFIX ""
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/lanefuzz
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/lanefuzz)
add_dependencies(lanefuzz afl-target afl-mutator)
install(TARGETS afl-target afl-mutator DESTINATION lib/lanefuzz)
