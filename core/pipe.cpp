#include "core/pipe.h"

#include "core/error.h"

#include <cstring>
#include <fcntl.h>
#include <unistd.h>
#include <utility>

namespace lanefuzz {

Pipe::Pipe() {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0)
    throw Error(llvm::Twine("cannot make a pipe: ") + std::strerror(errno));
  readEnd = ends[0];
  writeEnd = ends[1];
}

Pipe::~Pipe() {
  close(readEnd);
  closeWriteEnd();
}

void Pipe::closeWriteEnd() {
  if (writeEnd >= 0)
    close(std::exchange(writeEnd, -1));
}

} // namespace lanefuzz
