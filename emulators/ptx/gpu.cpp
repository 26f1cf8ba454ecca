#include "emulators/ptx/gpu.h"

#include "emulators/ptx/abi.h"
#include "emulators/ptx/module_machine.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Endian.h>

namespace lanefuzz {
namespace ptx {
namespace {

/// An input buffer, at the launch's address and at the one that the driver chose.
struct Buffer {
  uint64_t launchBase = 0;
  uint64_t deviceBase = 0;
  uint64_t size = 0;
};

/// Rewrites each aligned word that points into a buffer, or just past one.
void movePointers(llvm::MutableArrayRef<uint8_t> bytes, llvm::ArrayRef<Buffer> buffers,
                  uint64_t Buffer::*from, uint64_t Buffer::*to) {
  for (; bytes.size() >= 8; bytes = bytes.drop_front(8)) {
    uint64_t word = llvm::support::endian::read64le(bytes.data());
    for (const Buffer &buffer : buffers)
      if (word - buffer.*from <= buffer.size)
        llvm::support::endian::write64le(bytes.data(), word - buffer.*from + buffer.*to);
  }
}

bool pointsOutsideGlobalMemory(const Launch &launch) {
  auto buffers = llvm::count_if(launch.memory.segments(), [](const Segment &segment) {
    return segment.space != Space::Global;
  });
  // A byval argument's buffer is copied into the parameter.
  for (const llvm::Argument &argument : launch.function->args())
    if (argument.hasByValAttr())
      buffers -= byvalAddress(argument, launch.arguments.front()[argument.getArgNo()]).space !=
                 Space::Global;
  return buffers > 0;
}

class GpuMachine : public ModuleMachine {
public:
  GpuMachine(llvm::StringRef text, const Driver &driver) : ModuleMachine(text), driver(driver) {}

private:
  void runInto(const Launch &launch, const Function &function, Outcome &outcome) override {
    if (!function.isKernel)
      unmodelled("a device function on a GPU");
    if (pointsOutsideGlobalMemory(launch))
      unmodelled("a pointer to shared or private memory on a GPU");
    // Loading anew gives the variables their initial values.
    Driver::Handle loaded = nullptr;
    driver.check(driver.loadModule(&loaded, code.c_str()), "load the PTX");
    llvm::scope_exit cleanUp([&] {
      for (const Buffer &buffer : std::exchange(buffers, {}))
        driver.release(buffer.deviceBase);
      driver.unloadModule(loaded);
    });
    uploadBuffers(launch.memory);
    runKernel(launch, function, loaded);
    for (const Buffer &buffer : buffers)
      download(buffer, outcome.memory);
    downloadVariables(*launch.function->getParent(), loaded, outcome);
  }

  void uploadBuffers(const Memory &memory) {
    for (const Segment &segment : memory.segments()) {
      if (segment.space != Space::Global)
        continue;
      Buffer buffer{.launchBase = segment.base, .size = segment.size};
      // The spare byte keeps the end of one buffer from being the start of the next.
      driver.check(driver.allocate(&buffer.deviceBase, segment.size + 1), "allocate a buffer");
      buffers.push_back(buffer);
    }
    for (const Buffer &buffer : buffers) {
      std::vector<uint8_t> bytes(buffer.size);
      memory.read({Space::Global, buffer.launchBase}, 0, bytes);
      movePointers(bytes, buffers, &Buffer::launchBase, &Buffer::deviceBase);
      driver.check(driver.upload(buffer.deviceBase, bytes.data(), bytes.size()), "fill a buffer");
    }
  }

  void runKernel(const Launch &launch, const Function &function, Driver::Handle loaded) {
    std::vector<Data> arguments;
    for (auto [argument, parameter] : llvm::zip(launch.function->args(), function.parameters))
      arguments.push_back(packArgument(argument, launch.arguments.front()[argument.getArgNo()],
                                       parameter.size, launch.memory, 0));
    std::vector<void *> pointers;
    for (Data &argument : arguments) {
      // A host passes 0 in what the convention leaves open.
      for (auto [byte, known] : llvm::zip(argument.bytes, argument.known))
        byte &= known;
      movePointers(argument.bytes, buffers, &Buffer::launchBase, &Buffer::deviceBase);
      pointers.push_back(argument.bytes.data());
    }
    Driver::Handle kernel = nullptr;
    driver.check(driver.findKernel(&kernel, loaded, function.name.str().c_str()),
                 "find the kernel");
    driver.check(
        driver.launch(kernel, 1, 1, 1, launch.lanes, 1, 1, 0, nullptr, pointers.data(), nullptr),
        "launch the kernel");
    if (int error = driver.wait())
      fault(driver.describe(error));
  }

  void download(const Buffer &buffer, Memory &memory) const {
    std::vector<uint8_t> bytes(buffer.size);
    driver.check(driver.download(bytes.data(), buffer.deviceBase, bytes.size()), "read a buffer");
    movePointers(bytes, buffers, &Buffer::deviceBase, &Buffer::launchBase);
    memory.write({Space::Global, buffer.launchBase}, 0, bytes);
  }

  void downloadVariables(const llvm::Module &source, Driver::Handle loaded, Outcome &outcome) {
    for (const llvm::GlobalVariable &global : source.globals()) {
      uint64_t base = 0;
      size_t size = 0;
      if (driver.findVariable(&base, &size, loaded, symbolName(global).c_str()) != 0)
        continue; // It is shared, or the driver dropped it.
      outcome.memory.map({Space::Global, base}, size);
      outcome.globals[global.getName()] = {Space::Global, base};
      download({base, base, size}, outcome.memory);
    }
  }

  Driver driver;
  std::vector<Buffer> buffers;
};

} // namespace
} // namespace ptx

std::unique_ptr<Machine> loadPtxOnDriver(llvm::StringRef code, const ptx::Driver &driver) {
  return std::make_unique<ptx::GpuMachine>(code, driver);
}

std::unique_ptr<Machine> loadPtxOnGpu(llvm::StringRef code, const Target &) {
  return loadPtxOnDriver(code, ptx::Driver::open());
}

} // namespace lanefuzz
