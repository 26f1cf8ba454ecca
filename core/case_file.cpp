#include "core/case_file.h"

#include "core/assembly_guard.h"
#include "core/bitcode.h"
#include "core/error.h"
#include "core/flags.h"
#include "core/run_line.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/BinaryFormat/Magic.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <unistd.h>

namespace lanefuzz {
namespace {

namespace fs = llvm::sys::fs;

/// Each run holds a copy of the program.
constexpr uint64_t maxBytesOverRuns = 4 * maxCaseBytes;

struct RunLine {
  unsigned number = 0;
  std::string command;
};

/// A text file taken apart.
struct Script {
  std::string body;
  std::vector<RunLine> runLines;
  bool expectedToFail = false;
  bool looksLikeMir = false;
};

/// What follows a lit keyword in a comment line.
std::optional<llvm::StringRef> directive(llvm::StringRef line, llvm::StringRef keyword) {
  llvm::StringRef text = line.ltrim(" \t;#/");
  if (text.size() == line.ltrim().size() || !text.consume_front(keyword))
    return std::nullopt;
  return text.trim();
}

Script readScript(llvm::StringRef text) {
  Script script;
  script.body.reserve(text.size());
  bool continues = false;
  unsigned number = 0;
  for (llvm::StringRef line : llvm::split(text.rtrim("\r\n"), '\n')) {
    ++number;
    line = line.rtrim('\r');
    if (std::optional<llvm::StringRef> command = directive(line, "RUN:")) {
      if (!continues)
        script.runLines.push_back({number});
      continues = command->consume_back("\\");
      script.runLines.back().command += " " + command->str();
    } else {
      script.expectedToFail |= directive(line, "XFAIL:").has_value();
      script.looksLikeMir |=
          line.starts_with("---") || (line.starts_with("body:") && line.rtrim().ends_with("|"));
      script.body += line;
    }
    script.body += '\n';
  }
  if (continues)
    throw Error("the RUN line at line " + llvm::Twine(script.runLines.back().number) +
                " ends in a backslash, but no RUN line follows");
  return script;
}

std::string decodeText(llvm::StringRef contents) {
  llvm::ArrayRef<char> bytes(contents.data(), contents.size());
  std::string text;
  if (llvm::hasUTF16ByteOrderMark(bytes) && bytes.size() % 2 == 0 &&
      llvm::convertUTF16ToUTF8String(bytes, text))
    return text;
  contents.consume_front("\xEF\xBB\xBF");
  return contents.str();
}

/// Bitcode from a newer LLVM stays as it is, for an outside llc to read.
Case fromBitcode(llvm::MemoryBufferRef buffer) {
  Case program;
  if (std::optional<std::string> text = bitcodeAsText(buffer.getBuffer())) {
    program.body = std::move(*text);
    return program;
  }
  program.body = buffer.getBuffer();
  llvm::Expected<std::string> triple = llvm::getBitcodeTargetTriple(buffer);
  if (!triple)
    throw Error("broken bitcode: " + llvm::toString(triple.takeError()));
  if (!triple->empty())
    program.setFlag("mtriple", *triple);
  return program;
}

Run makeRun(const Case &base, const LlcCall &call, unsigned line) {
  ParsedFlags parsed = parseFlags(call.arguments);
  Run run{base, line, call.skipReason};
  run.program.addFlags(parsed.flags);
  if (!parsed.language.empty())
    run.program.language = parsed.language == "mir" ? Language::MIR : Language::IR;
  if (!call.redirectedInput.empty())
    parsed.inputs.push_back(call.redirectedInput);
  auto other = llvm::find_if(parsed.inputs, [](llvm::StringRef each) { return each != "%s"; });
  if (run.skipReason.empty() && other != parsed.inputs.end())
    run.skipReason = "llc reads " + *other + ", not this file";
  if (run.skipReason.empty())
    run.skipReason = parsed.refusal;
  return run;
}

std::vector<Run> runsOfScript(Script script) {
  Case base{script.looksLikeMir ? Language::MIR : Language::IR, {}, std::move(script.body)};
  if (llvm::StringRef(base.body).trim().empty())
    throw Error(script.runLines.empty() ? "the file is empty" : "the file holds no program");
  if (script.runLines.empty())
    return {{base}};

  std::vector<Run> runs;
  for (const RunLine &line : script.runLines) {
    std::vector<LlcCall> calls;
    try {
      calls = findLlcCalls(line.command);
    } catch (const Error &error) {
      throw Error("the RUN line at line " + llvm::Twine(line.number) + ": " + error.what());
    }
    if ((runs.size() + calls.size()) * base.body.size() > maxBytesOverRuns)
      throw Error("the file is too large for so many RUN lines: the limit is 1 GiB over all");
    for (const LlcCall &call : calls) {
      runs.push_back(makeRun(base, call, line.number));
      if (script.expectedToFail)
        runs.back().skipReason = "the test is marked XFAIL";
    }
  }
  if (runs.empty())
    runs.push_back({base, script.runLines[0].number, "no RUN line calls llc"});
  return runs;
}

std::string readBounded(const std::string &path) {
  auto tooLarge = [] {
    return Error("the file is larger than the limit of " + llvm::Twine(maxCaseBytes >> 20) +
                 " MiB");
  };
  int descriptor = STDIN_FILENO;
  if (path != "-") {
    uint64_t size = 0;
    if (!fs::file_size(path, size) && size > maxCaseBytes)
      throw tooLarge();
    if (std::error_code error = fs::openFileForRead(path, descriptor))
      throw Error(error.message());
  }
  // A pipe has no size to ask for.
  std::string contents;
  char chunk[1 << 16];
  ssize_t count = 0;
  while (contents.size() <= maxCaseBytes && (count = read(descriptor, chunk, sizeof chunk)) > 0)
    contents.append(chunk, count);
  std::error_code error = llvm::errnoAsErrorCode();
  if (descriptor != STDIN_FILENO)
    close(descriptor);
  if (count < 0)
    throw Error(error.message());
  if (contents.size() > maxCaseBytes)
    throw tooLarge();
  return contents;
}

/// Front ends name the CPU in attributes. llc takes a module's own target from flags alone, and
/// NVPTX looks at nothing else.
void takeCpuFromAttributes(Case &program, Backend backend) {
  llvm::StringRef cpu = program.attribute("target-cpu");
  if (program.flag("mcpu") || cpu.empty() ||
      !llvm::all_of(cpu, [](char c) { return llvm::isAlnum(c) || c == '_' || c == '-'; }))
    return;
  program.setFlag("mcpu", cpu);
  if (backend != Backend::NVPTX || program.flag("mattr"))
    return;
  for (llvm::StringRef feature : llvm::split(program.attribute("target-features"), ','))
    if (feature.starts_with("+ptx") && llvm::all_of(feature.drop_front(4), llvm::isDigit))
      program.setFlag("mattr", feature);
}

Case firstJudgeable(std::vector<Run> runs) {
  for (Run &run : runs)
    if (run.skipReason.empty())
      return std::move(run.program);
  throw Error(runs.front().skipReason);
}

} // namespace

std::vector<Run> parseRuns(llvm::StringRef contents, llvm::ArrayRef<std::string> extraFlags) {
  ParsedFlags extra = parseExtraFlags(extraFlags);
  std::vector<Run> runs;
  if (llvm::identify_magic(contents) == llvm::file_magic::bitcode)
    runs.push_back({fromBitcode({contents, "bitcode"})});
  else
    runs = runsOfScript(readScript(decodeText(contents)));

  bool readsFiles = assemblyMayReadFiles(runs.front().program.body);
  for (Run &run : runs) {
    run.program.addFlags(extra.flags);
    std::optional<Target> target = run.program.target();
    // With -march alone, llc would take the vendor and system from its host.
    if (target && !run.program.flag("mtriple") && run.program.flag("march") == target->triple)
      run.program.setFlag("mtriple", target->triple);
    if (target && run.line == 0)
      takeCpuFromAttributes(run.program, target->backend);
    // PTX is not assembled by LLVM, and has no such directives.
    if (readsFiles && target && target->backend == Backend::AMDGPU)
      run.skipReason = "its assembly could read a file, as .include and .incbin do";
    if (!run.skipReason.empty() || target)
      continue;
    if (run.line == 0)
      throw Error("no RUN line, and no AMDGPU or NVPTX triple: add flags, such as "
                  "`-- -mtriple=nvptx64 -mcpu=sm_90`");
    run.skipReason = "the RUN line is for neither AMDGPU nor NVPTX";
  }
  return runs;
}

std::vector<Run> readRuns(const std::string &path, llvm::ArrayRef<std::string> extraFlags) {
  return parseRuns(readBounded(path), extraFlags);
}

Case parseCase(llvm::StringRef contents, llvm::ArrayRef<std::string> extraFlags) {
  return firstJudgeable(parseRuns(contents, extraFlags));
}

Case readCase(const std::string &path, llvm::ArrayRef<std::string> extraFlags) {
  try {
    return firstJudgeable(readRuns(path, extraFlags));
  } catch (const Error &error) {
    throw Error(path + ": " + error.what());
  }
}

std::vector<std::string> findCaseFiles(llvm::ArrayRef<std::string> paths) {
  std::vector<std::string> files;
  for (const std::string &path : paths) {
    if (!fs::is_directory(path)) {
      files.push_back(path);
      continue;
    }
    size_t first = files.size();
    std::error_code error;
    // Links to folders are not followed, since they can form a loop.
    for (fs::recursive_directory_iterator entry(path, error, /*follow_symlinks=*/false), end;
         entry != end; entry.increment(error)) {
      llvm::StringRef extension = llvm::sys::path::extension(entry->path());
      if (llvm::is_contained({".ll", ".bc", ".mir"}, extension.lower()) &&
          !fs::is_directory(entry->path()))
        files.push_back(entry->path());
    }
    std::sort(files.begin() + first, files.end());
  }
  return files;
}

} // namespace lanefuzz
