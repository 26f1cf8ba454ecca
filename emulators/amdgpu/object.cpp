#include "emulators/amdgpu/object.h"

#include "emulators/amdgpu/stop.h"

#include <llvm/Object/ELF.h>
#include <llvm/Support/Endian.h>

#include <map>

namespace lanefuzz::amdgpu {
namespace {

using namespace llvm::ELF;
using Elf = llvm::object::ELF64LEFile;

constexpr uint64_t imageBase = 0x7000'0000'0000;
constexpr uint64_t externalSpacing = 0x10'0000;
constexpr uint64_t largestImage = 16 << 20;
constexpr uint64_t pageSize = 4096;

[[noreturn]] void malformed() { unmodelled("malformed object file"); }

template <class T> T checked(llvm::Expected<T> result) {
  if (!result) {
    llvm::consumeError(result.takeError());
    malformed();
  }
  return std::move(*result);
}

} // namespace

class Object::Loader {
public:
  Loader(Object &object, llvm::StringRef file)
      : object(object), aligned(file.begin(), file.end()),
        elf(checked(Elf::create({aligned.data(), aligned.size()}))) {}

  void load() {
    const Elf::Elf_Ehdr &header = elf.getHeader();
    if (!header.checkMagic() || header.e_machine != EM_AMDGPU || header.e_type != ET_REL)
      malformed();
    object.beforeVersion5 = header.e_ident[EI_ABIVERSION] < ELFABIVERSION_AMDGPU_HSA_V5;
    auto headers = checked(elf.sections());
    for (auto [index, section] : llvm::enumerate(headers)) {
      object.alwaysPassesQueue |= checked(elf.getSectionName(section)) == ".AMDGPU.gpr_maximums";
      if ((section.sh_flags & SHF_ALLOC) && section.sh_type != SHT_NOTE)
        place(index, section);
    }
    for (const Elf::Elf_Shdr &section : headers)
      if (section.sh_type == SHT_SYMTAB)
        readSymbols(section);
    offsetTable.address = llvm::alignTo(next, pageSize);
    for (const Elf::Elf_Shdr &section : headers)
      if (section.sh_type == SHT_RELA && placed.contains(section.sh_info))
        for (const Elf::Elf_Rela &relocation : checked(elf.relas(section)))
          relocate(object.sections[placed[section.sh_info]], relocation);
    object.sections.push_back(std::move(offsetTable));
  }

private:
  void place(unsigned index, const Elf::Elf_Shdr &header) {
    if (header.sh_size > largestImage || header.sh_addralign > largestImage ||
        next + header.sh_size > imageBase + largestImage)
      unmodelled("more than 16 MiB of code and data");
    Section section{llvm::alignTo(next, std::max<uint64_t>(pageSize, header.sh_addralign)),
                    (header.sh_flags & SHF_EXECINSTR) != 0};
    if (header.sh_type == SHT_NOBITS)
      section.bytes.resize(header.sh_size);
    else
      section.bytes = checked(elf.getSectionContents(header)).vec();
    next = section.address + header.sh_size + 1;
    placed[index] = object.sections.size();
    object.sections.push_back(std::move(section));
  }

  void readSymbols(const Elf::Elf_Shdr &table) {
    llvm::StringRef names = checked(elf.getStringTableForSymtab(table));
    for (const Elf::Elf_Sym &symbol : checked(elf.symbols(&table))) {
      llvm::StringRef name = checked(symbol.getName(names));
      uint64_t address = symbol.st_value;
      if (symbol.st_shndx == SHN_AMDGPU_LDS)
        unmodelled("LDS variable left to the linker");
      if (auto found = placed.find(symbol.st_shndx); found != placed.end()) {
        address += object.sections[found->second].address;
        object.symbols[name] = address;
        if (symbol.getType() == STT_OBJECT)
          object.variables[name] = {Space::Global, address};
      } else if (!symbol.isAbsolute() && !addresses.empty()) {
        address = externalBase + addresses.size() * externalSpacing;
      }
      addresses.push_back(address);
    }
  }

  uint64_t addTableEntry(uint64_t address) {
    size_t offset = offsetTable.bytes.size();
    offsetTable.bytes.resize(offset + 8);
    llvm::support::endian::write64le(&offsetTable.bytes[offset], address);
    return offsetTable.address + offset;
  }

  void relocate(Section &section, const Elf::Elf_Rela &relocation) {
    unsigned symbol = relocation.getSymbol(false), type = relocation.getType(false);
    if (symbol >= addresses.size())
      malformed();
    uint64_t value = addresses[symbol];
    uint64_t place = section.address + relocation.r_offset;
    switch (type) {
    case R_AMDGPU_GOTPCREL:
    case R_AMDGPU_GOTPCREL32_LO:
    case R_AMDGPU_GOTPCREL32_HI:
      if (!tableEntries.contains(symbol))
        tableEntries[symbol] = addTableEntry(value);
      value = tableEntries[symbol] - place;
      break;
    case R_AMDGPU_REL32:
    case R_AMDGPU_REL32_LO:
    case R_AMDGPU_REL32_HI:
    case R_AMDGPU_REL64:
      value -= place;
      break;
    case R_AMDGPU_ABS32:
    case R_AMDGPU_ABS32_LO:
    case R_AMDGPU_ABS32_HI:
    case R_AMDGPU_ABS64:
      break;
    default:
      unmodelled(elf.getRelocationTypeName(type));
    }
    value += relocation.r_addend;
    if (type == R_AMDGPU_GOTPCREL32_HI || type == R_AMDGPU_REL32_HI || type == R_AMDGPU_ABS32_HI)
      value >>= 32;
    size_t size = type == R_AMDGPU_ABS64 || type == R_AMDGPU_REL64 ? 8 : 4;
    if (section.bytes.size() < size || relocation.r_offset > section.bytes.size() - size)
      malformed();
    std::memcpy(&section.bytes[relocation.r_offset], &value, size);
  }

  Object &object;
  /// LLVM reads the file's structures in place.
  std::vector<char> aligned;
  Elf elf;
  uint64_t next = imageBase;
  /// From a section's number in the file to its place in `object.sections`.
  std::map<unsigned, size_t> placed;
  /// By symbol number.
  std::vector<uint64_t> addresses;
  std::map<unsigned, uint64_t> tableEntries;
  Section offsetTable{};
};

Object::Object(llvm::StringRef file) { Loader(*this, file).load(); }

bool Object::isExternal(uint64_t address) { return address - externalBase < (uint64_t{1} << 40); }

std::optional<uint64_t> Object::addressOf(llvm::StringRef symbol) const {
  auto found = symbols.find(symbol);
  return found == symbols.end() ? std::nullopt : std::optional(found->second);
}

llvm::ArrayRef<uint8_t> Object::bytesAt(uint64_t address, bool isCode) const {
  for (const Section &section : sections)
    if (section.isCode == isCode && address - section.address < section.bytes.size())
      return llvm::ArrayRef(section.bytes).drop_front(address - section.address);
  return {};
}

void Object::mapData(Memory &memory) const {
  for (const Section &section : sections)
    if (!section.isCode && !section.bytes.empty()) {
      Address address{Space::Global, section.address};
      memory.map(address, section.bytes.size());
      memory.write(address, 0, section.bytes);
    }
}

} // namespace lanefuzz::amdgpu
