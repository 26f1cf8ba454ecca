# `cmake --install` and the packages. The program finds lib/ and share/ relative to itself, so
# these folders are fixed and the whole tree can be moved.
install(TARGETS lanefuzz DESTINATION bin)
install(FILES $<TARGET_FILE:lanefuzz-checkers> DESTINATION lib/lanefuzz)
install(DIRECTORY corpus DESTINATION share/lanefuzz)
install(DIRECTORY infra/slurm DESTINATION share/lanefuzz USE_SOURCE_PERMISSIONS)
install(DIRECTORY docs DESTINATION share/doc/lanefuzz)
install(FILES LICENSE README.md DESTINATION share/doc/lanefuzz OPTIONAL)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Fuzzer for LLVM's NVPTX and AMDGPU back ends")
set(CPACK_PACKAGE_DESCRIPTION "It turns each fault that it finds into a small lit test.")
set(CPACK_PACKAGE_CONTACT "lanefuzz" CACHE STRING "The packages' maintainer")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
# Stack traces and the names of uncovered functions come from the program's symbols.
set(CPACK_STRIP_FILES OFF)

string(REGEX MATCH "^[0-9]+" llvm_major ${LLVM_VERSION})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Stock llc, lit and FileCheck run each test before it is written.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "llvm-${llvm_major}, llvm-${llvm_major}-tools"
    CACHE STRING "What the .deb needs besides shared libraries")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS afl++)
include(CPack)
