cmake_minimum_required(VERSION 3.25)
file(STRINGS core/version.h version REGEX "lanefuzzVersion")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(lanefuzz VERSION ${version} LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
  add_compile_options(-O2)
endif()

include(cmake/llvm.cmake)
enable_testing()

add_compile_options(-Wall -Wextra -Werror -Wno-missing-field-initializers -ffp-contract=off)
include_directories(${PROJECT_SOURCE_DIR})

file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
add_library(precompiled OBJECT ${PROJECT_BINARY_DIR}/precompiled.cpp)
target_precompile_headers(precompiled PRIVATE core/precompiled.h)
target_compile_options(precompiled PRIVATE "SHELL:-Xclang -fno-pch-timestamp")

# A folder is a library of its .cpp files, and its *_test.cpp files are one test program.
# Its `entry` subfolder holds entry points, which have targets of their own.
function(lanefuzz_folder name kind)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/${name}/entry/")
  set(tests ${sources})
  list(FILTER sources EXCLUDE REGEX "_test\\.cpp$")
  list(FILTER tests INCLUDE REGEX "_test\\.cpp$")
  add_library(${name} ${kind} ${sources} ${PROJECT_BINARY_DIR}/precompiled.cpp)
  target_precompile_headers(${name} REUSE_FROM precompiled)
  target_link_libraries(${name} PUBLIC ${ARGN})
  if(tests)
    add_executable(${name}_test ${tests})
    target_precompile_headers(${name}_test REUSE_FROM precompiled)
    target_link_libraries(${name}_test PRIVATE ${name} gmock_main gmock gtest)
    add_test(NAME ${name} COMMAND ${name}_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  endif()
endfunction()

lanefuzz_folder(core STATIC llvm)
lanefuzz_folder(passes STATIC core)
lanefuzz_folder(compiler STATIC passes)
lanefuzz_folder(emulators STATIC compiler)
lanefuzz_folder(oracles STATIC emulators)
lanefuzz_folder(store STATIC oracles)
lanefuzz_folder(triage STATIC store)
lanefuzz_folder(fuzzers STATIC triage libfuzzer)
# Commands register themselves, so their objects are linked whole.
lanefuzz_folder(cli OBJECT fuzzers)

add_executable(lanefuzz)
target_link_libraries(lanefuzz PRIVATE cli)

# The program finds its corpus relative to itself, in the build folder as when installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/lanefuzz)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/corpus ${PROJECT_BINARY_DIR}/share/lanefuzz/corpus SYMBOLIC)

add_test(NAME commands
         COMMAND ${LLVM_BINDIR}/lit -v --param build=${PROJECT_BINARY_DIR}
                 --param llvm=${LLVM_BINDIR} ${PROJECT_SOURCE_DIR}/cli/tests)

# Each further target (plugin, packages, fuzz targets) is one file here.
file(GLOB extras CONFIGURE_DEPENDS cmake/targets/*.cmake)
foreach(extra IN LISTS extras)
  include(${extra})
endforeach()
