#include "emulators/amdgpu/object.h"

#include "emulators/amdgpu/addressing.h"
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
constexpr uint64_t unplacedLds = UINT64_MAX;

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
    object.hasNoOs = header.e_ident[EI_OSABI] == ELFOSABI_NONE;
    object.beforeVersion5 = header.e_ident[EI_OSABI] == ELFOSABI_AMDGPU_HSA &&
                            header.e_ident[EI_ABIVERSION] < ELFABIVERSION_AMDGPU_HSA_V5;
    auto headers = checked(elf.sections());
    for (auto [index, section] : llvm::enumerate(headers)) {
      llvm::StringRef name = checked(elf.getSectionName(section));
      object.alwaysPassesQueue |= name == ".AMDGPU.gpr_maximums";
      if (name == ".AMDGPU.config")
        object.registerSettings = checked(elf.getSectionContents(section)).vec();
      if ((section.sh_flags & SHF_ALLOC) && section.sh_type != SHT_NOTE)
        place(index, section);
    }
    for (const Elf::Elf_Shdr &section : headers)
      if (section.sh_type == SHT_SYMTAB)
        readSymbols(section);
    offsetTable.address = llvm::alignTo(next, pageSize);
    for (const Elf::Elf_Shdr &section : headers)
      if (placed.contains(section.sh_info))
        applyRelocations(section);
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
      if (symbol.st_shndx == SHN_AMDGPU_LDS) {

        address = unplacedLds;
      } else if (name == "SCRATCH_RSRC_DWORD0" || name == "SCRATCH_RSRC_DWORD1") {
        address = Addressing::scratchDescriptor()[name.back() - '0'];
      } else if (auto found = placed.find(symbol.st_shndx); found != placed.end()) {
        address += object.sections[found->second].address;
        object.symbols[name] = address;
        if (symbol.getType() == STT_OBJECT)
          object.variables[name] = {Space::Global, address};
        if (symbol.getType() == STT_FUNC)
          object.functions.insert(address);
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

  void applyRelocations(const Elf::Elf_Shdr &table) {
    Section &section = object.sections[placed[table.sh_info]];
    if (table.sh_type == SHT_RELA)
      for (const Elf::Elf_Rela &relocation : checked(elf.relas(table)))
        relocate(section, relocation, relocation.r_addend);
    if (table.sh_type == SHT_REL)
      for (const Elf::Elf_Rel &relocation : checked(elf.rels(table)))
        relocate(section, relocation, std::nullopt);
  }

  /// Without an addend, the bytes to be replaced hold it.
  void relocate(Section &section, const Elf::Elf_Rel &relocation, std::optional<int64_t> addend) {
    unsigned symbol = relocation.getSymbol(false), type = relocation.getType(false);
    if (symbol >= addresses.size())
      malformed();
    uint64_t value = addresses[symbol];
    if (value == unplacedLds)
      unmodelled("LDS variable left to the linker");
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

    size_t size = type == R_AMDGPU_ABS64 || type == R_AMDGPU_REL64 ? 8 : 4;
    if (section.bytes.size() < size || relocation.r_offset > section.bytes.size() - size)
      malformed();
    uint8_t *bytes = &section.bytes[relocation.r_offset];
    uint64_t stored = 0;
    std::memcpy(&stored, bytes, size);
    value += addend.value_or(llvm::SignExtend64(stored, size * 8));
    if (type == R_AMDGPU_GOTPCREL32_HI || type == R_AMDGPU_REL32_HI || type == R_AMDGPU_ABS32_HI)
      value >>= 32;
    std::memcpy(bytes, &value, size);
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

unsigned Object::functionsBefore(uint64_t address) const {
  return std::distance(functions.begin(), functions.lower_bound(address));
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
