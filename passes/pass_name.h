#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/Pass.h>
#include <llvm/PassInfo.h>

namespace lanefuzz {

/// A pass's two names. Both are empty for the input, which no pass has touched.
struct PassName {
  /// As `-run-pass` takes it: "si-fold-operands".
  llvm::StringRef argument;
  /// As llc prints it: "SI Fold Operands".
  llvm::StringRef title;

  bool isVerifier() const { return argument == "machineverifier"; }

  /// False for the passes that only verify or print, which llc puts between the others.
  bool mayChangeCode() const { return !isVerifier() && argument != "machineinstr-printer"; }

  static PassName of(const llvm::Pass &pass) {
    const llvm::PassInfo *info = llvm::Pass::lookupPassInfo(pass.getPassID());
    return {info ? info->getPassArgument() : pass.getPassName(), pass.getPassName()};
  }
};

} // namespace lanefuzz
