#pragma once

namespace lanefuzz {

struct Pipe {
  Pipe();
  ~Pipe();
  Pipe(const Pipe &) = delete;
  Pipe &operator=(const Pipe &) = delete;

  void closeWriteEnd();

  int readEnd, writeEnd;
};

} // namespace lanefuzz
