# The targets `llvm` and `libfuzzer`, from the llvm-config that LLVM_CONFIG names.
# Only clang has libFuzzer, and a seed's program depends on the order in which it evaluates arguments.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  message(FATAL_ERROR "${CMAKE_CXX_COMPILER} is not clang, which lanefuzz needs. "
                      "Configure a new build folder with -DCMAKE_CXX_COMPILER=clang++-22.")
endif()

if(DEFINED ENV{LLVM_CONFIG})
  set(LLVM_CONFIG $ENV{LLVM_CONFIG} CACHE STRING "llvm-config of the LLVM to build in" FORCE)
else()
  set(LLVM_CONFIG llvm-config-22 CACHE STRING "llvm-config of the LLVM to build in")
endif()

function(ask variable)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE answer OUTPUT_STRIP_TRAILING_WHITESPACE
                  COMMAND_ERROR_IS_FATAL ANY)
  set(${variable} ${answer} PARENT_SCOPE)
endfunction()

ask(LLVM_VERSION ${LLVM_CONFIG} --version)
if(LLVM_VERSION VERSION_LESS 22)
  message(FATAL_ERROR "${LLVM_CONFIG} is LLVM ${LLVM_VERSION}; lanefuzz builds against 22 or later. "
                      "Test an older LLVM with --llc.")
endif()
ask(LLVM_BINDIR ${LLVM_CONFIG} --bindir)
ask(llvm_flags ${LLVM_CONFIG} --cppflags)
ask(llvm_has_rtti ${LLVM_CONFIG} --has-rtti)
file(STRINGS ${PROJECT_SOURCE_DIR}/compiler/llvm_components.txt llvm_components)
ask(llvm_libraries ${LLVM_CONFIG} --link-static --libfiles --system-libs ${llvm_components})
separate_arguments(llvm_flags UNIX_COMMAND "${llvm_flags}")
separate_arguments(llvm_libraries UNIX_COMMAND "${llvm_libraries}")
list(TRANSFORM llvm_flags REPLACE "^-I" "-isystem")
add_compile_options(${llvm_flags})
if(NOT llvm_has_rtti)
  add_compile_options(-fno-rtti)
endif()
# The linker may pick our copy of an inline function of LLVM's, so it must assert just as theirs does.
ask(llvm_asserts ${LLVM_CONFIG} --assertion-mode)
if(llvm_asserts)
  add_compile_options(-UNDEBUG)
else()
  add_compile_options(-DNDEBUG)
endif()
add_compile_definitions(LANEFUZZ_LLVM_BINDIR="${LLVM_BINDIR}")

add_library(llvm INTERFACE)
target_link_libraries(llvm INTERFACE mimalloc ${llvm_libraries})
# No PIE and no shared C++ library: start-up skips a million relocations, and a forked worker shares
# more pages.
target_link_options(llvm INTERFACE -fuse-ld=lld -no-pie -static-libstdc++ -static-libgcc
                    -Wl,--gc-sections,--as-needed
                    -Wl,-T,${PROJECT_SOURCE_DIR}/compiler/backend_code.ld
                    -Wl,@${PROJECT_SOURCE_DIR}/core/mir_names.rsp)

ask(clang_resources ${CMAKE_CXX_COMPILER} -print-resource-dir)
add_library(libfuzzer INTERFACE)
target_link_libraries(libfuzzer INTERFACE
                      ${clang_resources}/lib/linux/libclang_rt.fuzzer_no_main-x86_64.a)
