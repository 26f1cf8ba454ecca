#pragma once

namespace lanefuzz {

/// CMakeLists.txt reads it from here.
constexpr char lanefuzzVersion[] = "0.3.0";

} // namespace lanefuzz
