#pragma once

#include <cstddef>
#include <cstdint>

namespace lanefuzz::ptx {

/// The part of the CUDA driver API that running one kernel takes. Each call returns 0 or an error.
struct Driver {
  using Handle = void *;

  int (*describeError)(int error, const char **text);
  int (*loadModule)(Handle *module, const void *code);
  int (*unloadModule)(Handle module);
  int (*findKernel)(Handle *kernel, Handle module, const char *name);
  int (*findVariable)(uint64_t *address, size_t *size, Handle module, const char *name);
  int (*allocate)(uint64_t *address, size_t size);
  int (*release)(uint64_t address);
  int (*upload)(uint64_t to, const void *from, size_t size);
  int (*download)(void *to, uint64_t from, size_t size);
  int (*launch)(Handle kernel, unsigned gridX, unsigned gridY, unsigned gridZ, unsigned blockX,
                unsigned blockY, unsigned blockZ, unsigned sharedBytes, Handle stream,
                void **parameters, void **extra);
  int (*wait)();

  /// Loads the library and makes the first GPU this thread's. Throws Error.
  static Driver open(const char *library = "libcuda.so.1");

  const char *describe(int error) const;
  /// Throws Error unless `result` is 0.
  void check(int result, const char *purpose) const;
};

} // namespace lanefuzz::ptx
