#include "emulators/ptx/driver.h"

#include "core/error.h"

#include <llvm/Support/DynamicLibrary.h>

namespace lanefuzz::ptx {

Driver Driver::open(const char *library) {
  std::string problem;
  auto loaded = llvm::sys::DynamicLibrary::getPermanentLibrary(library, &problem);
  if (!loaded.isValid())
    throw Error("running on a GPU needs the NVIDIA driver: " + problem);
  auto bind = [&]<class Pointer>(Pointer &function, const char *name) {
    function = reinterpret_cast<Pointer>(loaded.getAddressOfSymbol(name));
    if (!function)
      throw Error(llvm::Twine(library) + " has no " + name);
  };
  Driver driver{};
  bind(driver.describeError, "cuGetErrorString");
  bind(driver.loadModule, "cuModuleLoadData");
  bind(driver.unloadModule, "cuModuleUnload");
  bind(driver.findKernel, "cuModuleGetFunction");
  bind(driver.findVariable, "cuModuleGetGlobal_v2");
  bind(driver.allocate, "cuMemAlloc_v2");
  bind(driver.release, "cuMemFree_v2");
  bind(driver.upload, "cuMemcpyHtoD_v2");
  bind(driver.download, "cuMemcpyDtoH_v2");
  bind(driver.launch, "cuLaunchKernel");
  bind(driver.wait, "cuCtxSynchronize");

  int (*initialize)(unsigned flags) = nullptr;
  int (*findDevice)(int *device, int ordinal) = nullptr;
  int (*retainContext)(Handle *context, int device) = nullptr;
  int (*useContext)(Handle context) = nullptr;
  bind(initialize, "cuInit");
  bind(findDevice, "cuDeviceGet");
  bind(retainContext, "cuDevicePrimaryCtxRetain");
  bind(useContext, "cuCtxSetCurrent");
  int device = 0;
  Handle context = nullptr;
  driver.check(initialize(0), "start");
  driver.check(findDevice(&device, 0), "find a GPU");
  driver.check(retainContext(&context, device), "open the GPU");
  driver.check(useContext(context), "open the GPU");
  return driver;
}

const char *Driver::describe(int error) const {
  const char *text = nullptr;
  return describeError(error, &text) == 0 ? text : "unknown error";
}

void Driver::check(int result, const char *purpose) const {
  if (result != 0)
    throw Error(llvm::Twine("the NVIDIA driver could not ") + purpose + ": " + describe(result));
}

} // namespace lanefuzz::ptx
