#pragma once

#include "triage/reductions/edit.h"

namespace lanefuzz {

/// A change to one type, wherever in a module it appears.
struct TypeChange {
  enum Kind {
    /// `from` becomes `to`: a scalar another scalar, or an array a shorter one.
    Replace,
    /// Every vector as long as `from` gets `number` lanes, or becomes a scalar if that is 0.
    Lanes,
    /// The aggregate `from` becomes its member `number`.
    Unwrap,
    /// The structure `from` loses its member `number`.
    DropMember
  };
  Kind kind;
  llvm::Type *from;
  llvm::Type *to = nullptr;
  unsigned number = 0;
};

/// Changes the type throughout, and mends constants, casts, indices and intrinsics to fit.
void retype(Edit &edit, const TypeChange &change);

} // namespace lanefuzz
