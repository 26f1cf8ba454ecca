#include "core/run_line.h"

#include "core/error.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>

namespace lanefuzz {
namespace {

struct Token {
  std::string text;
  bool isOperator = false;
};

/// Consumes a redirection or separator. The longer of two that start alike comes first.
std::optional<llvm::StringRef> takeOperator(llvm::StringRef &rest, bool startsWord) {
  for (llvm::StringRef each : {"2>&1", "1>&2", "2>>", "2>", "1>"})
    if (startsWord && rest.consume_front(each))
      return each;
  for (llvm::StringRef each : {">&2", "&>", ">&", "&&", "||", "|&", ">>", "|", ";", "&", "<", ">"})
    if (rest.consume_front(each))
      return each;
  return std::nullopt;
}

std::vector<Token> tokenize(llvm::StringRef rest) {
  std::vector<Token> tokens;
  bool inWord = false;
  auto append = [&](llvm::StringRef text) {
    if (!inWord)
      tokens.emplace_back();
    inWord = true;
    tokens.back().text += text;
  };
  while (!rest.empty()) {
    char first = rest.front();
    if (llvm::isSpace(first)) {
      inWord = false;
      rest = rest.drop_front();
    } else if (std::optional<llvm::StringRef> op = takeOperator(rest, !inWord)) {
      inWord = false;
      tokens.push_back({op->str(), true});
    } else if (first == '"' || first == '\'') {
      size_t end = 1;
      while (end < rest.size() && rest[end] != first)
        end += first == '"' && rest[end] == '\\' ? 2 : 1;
      if (end >= rest.size())
        throw Error("a quote is not closed");
      append(rest.slice(1, end));
      rest = rest.drop_front(end + 1);
    } else {
      rest.consume_front("\\");
      append(rest.take_front());
      rest = rest.substr(1);
    }
  }
  return tokens;
}

/// A `%if` around whole commands becomes a sequence of both arms. One inside a command, which picks
/// flags by the build's features, is left out with its arms.
std::string flattenConditions(llvm::StringRef command) {
  std::string flat;
  size_t skippedDepth = 0;
  while (!command.empty()) {
    if (command.starts_with("%if ") || command.starts_with("%else")) {
      llvm::StringRef before = llvm::StringRef(flat).rtrim();
      if (skippedDepth || !(before.empty() || llvm::StringRef(";&|").contains(before.back())))
        ++skippedDepth;
      command = command.split("%{").second;
    } else if (command.consume_front("%}")) {
      if (skippedDepth)
        --skippedDepth;
      else
        flat += " ; ";
    } else {
      if (!skippedDepth)
        flat += command.front();
      command = command.drop_front();
    }
  }
  return flat;
}

bool isLlc(llvm::StringRef word) {
  static const llvm::Regex llc("^%?llc(-[0-9]+|_dwarf)?(\\.exe)?$");
  return llc.match(llvm::sys::path::filename(word));
}

} // namespace

std::vector<LlcCall> findLlcCalls(llvm::StringRef command) {
  std::vector<Token> tokens = tokenize(flattenConditions(command));
  tokens.push_back({";", true});

  std::vector<LlcCall> calls;
  std::vector<std::string> words;
  std::string input;
  std::string feeder;
  for (size_t index = 0; index < tokens.size(); ++index) {
    llvm::StringRef text = tokens[index].text;
    if (!tokens[index].isOperator) {
      words.push_back(text.str());
    } else if (text.contains('<') || text.contains('>')) {
      bool takesFile = !llvm::isDigit(text.back()) && !tokens[index + 1].isOperator;
      index += takesFile;
      if (takesFile && text == "<")
        input = tokens[index].text;
    } else {
      auto llc = llvm::find_if(words, isLlc);
      bool isWrapped = !words.empty() && (words[0] == "not" || words[0] == "env");
      if (llc != words.end() && (llc == words.begin() || isWrapped)) {
        LlcCall call{{llc + 1, words.end()}, input};
        if (std::find(words.begin(), llc, "not") != llc)
          call.skipReason = "the RUN line is under `not`, so llc is expected to fail";
        else if (!feeder.empty())
          call.skipReason = "llc is fed by another tool (" + feeder + ")";
        calls.push_back(std::move(call));
      }
      bool pipes = (text == "|" || text == "|&") && !words.empty();
      feeder = pipes ? words[0] : "";
      words.clear();
      input.clear();
    }
  }
  return calls;
}

} // namespace lanefuzz
