#include "core/error.h"
#include "emulators/ptx/gpu.h"

#include <gmock/gmock.h>
#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/SourceMgr.h>

namespace lanefuzz {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

/// A driver whose device memory is the heap. Its one kernel takes a pointer, and stores that
/// pointer plus 8 and the number of threads there.
ptx::Driver standInDriver() {
  auto succeed = [](auto...) { return 0; };
  return {.describeError = [](int, const char **text) { return *text = "illegal address", 0; },
          .loadModule = succeed,
          .unloadModule = succeed,
          .findKernel = succeed,
          .findVariable = succeed,
          .allocate =
              [](uint64_t *address, size_t size) {
                return *address = reinterpret_cast<uint64_t>(new char[size]), 0;
              },
          .release = [](uint64_t address) { return delete[] reinterpret_cast<char *>(address), 0; },
          .upload =
              [](uint64_t to, const void *from, size_t size) {
                return std::memcpy(reinterpret_cast<void *>(to), from, size), 0;
              },
          .download =
              [](void *to, uint64_t from, size_t size) {
                return std::memcpy(to, reinterpret_cast<void *>(from), size), 0;
              },
          .launch =
              [](void *, unsigned, unsigned, unsigned, unsigned threads, unsigned, unsigned,
                 unsigned, void *, void **parameters, void **) {
                uint64_t *buffer = *static_cast<uint64_t **>(parameters[0]);
                buffer[0] = reinterpret_cast<uint64_t>(buffer + 1);
                buffer[1] += threads;
                return 0;
              },
          .wait = succeed};
}

class PtxGpu : public testing::Test {
protected:
  Outcome run(llvm::StringRef code) {
    llvm::SMDiagnostic diagnostic;
    module = llvm::parseAssemblyString("declare void @k(ptr)", diagnostic, context);
    Launch launch;
    launch.function = module->getFunction("k");
    launch.lanes = 3;
    launch.arguments = {3, {{{llvm::APInt(64, buffer.offset), llvm::APInt::getAllOnes(64)}}}};
    launch.memory.map(buffer, 16);
    launch.memory.write(buffer, 0, {0, 0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0});
    return loadPtxOnDriver(code, driver)->run(launch);
  }

  static constexpr const char *kernel = ".entry k(.param .u64 p) { ret; }";
  Address buffer{Space::Global, 0x1000};
  ptx::Driver driver = standInDriver();
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module;
};

TEST_F(PtxGpu, MovesBuffersAndPointersThereAndBack) {
  std::array<uint8_t, 16> bytes{};
  ASSERT_TRUE(run(kernel).memory.read(buffer, 0, bytes));
  EXPECT_THAT(bytes, testing::ElementsAre(8, 0x10, 0, 0, 0, 0, 0, 0, 7, 0, 0, 0, 0, 0, 0, 0));
}

TEST_F(PtxGpu, SaysWhatWentWrong) {
  EXPECT_EQ(run(".func k(.param .u64 p) { ret; }").status, Outcome::Status::Unmodelled);
  driver.wait = [] { return 700; };
  EXPECT_EQ(run(kernel).detail, "illegal address");
  driver.loadModule = [](void **, const void *) { return 218; };
  EXPECT_THAT([&] { run(kernel); }, ThrowsMessage<Error>(HasSubstr("could not load the PTX")));
  EXPECT_THAT([] { ptx::Driver::open("libcuda-that-is-absent.so"); },
              ThrowsMessage<Error>(HasSubstr("needs the NVIDIA driver")));
}

} // namespace
} // namespace lanefuzz
