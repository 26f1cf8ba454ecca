#pragma once

#include "core/case.h"

#include <llvm/IR/Intrinsics.h>

namespace lanefuzz::programs {

/// Target intrinsics that are called alike. Their names and signatures come from LLVM's tables;
/// this adds only what those lack.
struct IntrinsicFamily {
  /// A glob over names after `llvm.amdgcn.` or `llvm.nvvm.`.
  llvm::StringRef names;
  /// A glob over the GPUs that have them.
  llvm::StringRef gpus = "*";
  /// Choices for the overloaded types, as IR: `|` between choices, and `;` between the types of
  /// one. The last type repeats.
  llvm::StringRef overloads;
  /// One word for each leading parameter: `_` anything, `N` a constant from 0 to N, `=N` exactly N,
  /// `<N` any value below N. Other immediates take their declared range, or else 0 or any `i1`.
  /// `A,B,C` is one of these constants, and `uniform` a value that all lanes share.
  /// `texture` and `surface` are NVPTX's handles. After a first word `...`, the words are for the
  /// last parameters.
  llvm::StringRef arguments;
  /// The only wave size that the types fit; 0 for any.
  unsigned waveSize = 0;
  /// The oldest PTX version that has them, as 78 for 7.8.
  unsigned ptx = 0;
};

struct IntrinsicFamilies {
  /// Arithmetic that the interpreter and the emulators run.
  llvm::ArrayRef<IntrinsicFamily> runnable;
  llvm::ArrayRef<IntrinsicFamily> compileOnly;
  llvm::ArrayRef<IntrinsicFamily> pixelShaderOnly;
};

IntrinsicFamilies amdgpuFamilies();
IntrinsicFamilies nvptxFamilies();

llvm::ArrayRef<llvm::Intrinsic::ID> membersOf(const IntrinsicFamily &family, Backend backend);

/// Whether the GPU has the family under the case's flags.
bool isAvailable(const IntrinsicFamily &family, const Gpu &gpu, const Case &flags);

class Writer;

/// Calls one member. Null if the call cannot be written here.
llvm::Value *callIntrinsic(Writer &w, const IntrinsicFamily &family, llvm::Intrinsic::ID id);

} // namespace lanefuzz::programs
