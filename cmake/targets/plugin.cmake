# The checkers for stock `llc -load`. It links no LLVM: llc has already loaded its own.
file(GLOB plugin_rules CONFIGURE_DEPENDS passes/checkers/*.cpp)
list(FILTER plugin_rules EXCLUDE REGEX "_test\\.cpp$")
add_library(lanefuzz-checkers MODULE passes/entry/plugin.cpp passes/features.cpp
            passes/fingerprint.cpp passes/half_writes.cpp passes/operands.cpp passes/watcher.cpp
            ${plugin_rules})
# Position-independent code cannot use the precompiled header, so LLVM's headers are parsed once
# by compiling all the sources as one.
set_target_properties(lanefuzz-checkers PROPERTIES PREFIX "" UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
                      CXX_VISIBILITY_PRESET hidden
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
