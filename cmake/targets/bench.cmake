add_executable(peers EXCLUDE_FROM_ALL bench/peers.cpp)
target_precompile_headers(peers REUSE_FROM precompiled)
target_link_libraries(peers PRIVATE oracles)
