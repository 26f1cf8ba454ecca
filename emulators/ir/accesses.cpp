// Operations that touch memory.

#include "emulators/ir/aliasing.h"
#include "emulators/ir/promises.h"
#include "emulators/ir/routine.h"

#include <llvm/IR/IntrinsicInst.h>

namespace lanefuzz::ir {
namespace {

using llvm::AtomicRMWInst;

constexpr Access reading{.reads = true}, writing{.writes = true};

uint64_t storeSize(const Operation &op, const llvm::Value *value) {
  return op.world.layout.getTypeStoreSize(value->getType());
}

llvm::MutableArrayRef<Byte> behind(const Operation &op, unsigned pointer, uint64_t size,
                                   llvm::Align alignment, Access access) {
  return op.access(op[pointer][0], op.step.operands[pointer].type, size, alignment, access);
}

void assumeConstant(Object &object) {
  object.assumedConstant = true;
  if (object.written)
    stop(Stop::Undetermined, "memory that is read as constant changes");
}

void noteInput(Lane &lane, unsigned buffer, uint64_t offset, uint64_t size) {
  constexpr size_t maxWords = 24;
  for (InputWord word{buffer, llvm::alignDown(offset, 4)};
       word.offset < offset + size && lane.wordsRead.size() < maxWords; word.offset += 4)
    if (!llvm::is_contained(lane.wordsRead, word))
      lane.wordsRead.push_back(word);
}

void allocate(const Operation &op) {
  auto &source = llvm::cast<llvm::AllocaInst>(*op.step.source);
  PointerKind kind = op.world.kindOf(source.getType());
  uint64_t size = llvm::SaturatingMultiply<uint64_t>(
      op.world.layout.getTypeAllocSize(source.getAllocatedType()), op.number(0));
  constexpr uint64_t maxStackObject = 32 << 10;
  if (size > maxStackObject)
    stop(Stop::OutOfSteps, "it needs too much stack");
  if (kind.space != Space::Private && op.world.backend == Backend::AMDGPU)
    stop(Stop::Unsupported, "an alloca outside address space 5");
  bool startsLater = llvm::any_of(source.users(), [](const llvm::User *user) {
    auto *call = llvm::dyn_cast<llvm::IntrinsicInst>(user);
    return call && call->getIntrinsicID() == llvm::Intrinsic::lifetime_start;
  });
  op.result()[0] = pushObject(op.world, op.lane,
                              {.size = size,
                               .alignment = source.getAlign().value(),
                               .origin = &source,
                               .alive = !startsLater},
                              source.getType());
}

/// The saved state is an empty object, which marks the place among the call's others.
void saveStack(const Operation &op) {
  op.result()[0] = pushObject(op.world, op.lane, {.origin = op.step.source}, op.step.result.type);
}

void restoreStack(const Operation &op) {
  llvm::SmallVectorImpl<uint32_t> &objects = op.lane.frames.back().stackObjects;
  if (!llvm::is_contained(objects, op[0][0].object))
    stop(Stop::UndefinedBehaviour, "it restores a stack that it did not save");
  while (objects.back() != op[0][0].object)
    op.world.heap[objects.pop_back_val()].alive = false;
}

void setLifetime(const Operation &op) {
  if (uint32_t id = op[0][0].object) {
    op.world.heap[id].alive = op.variant();
    op.world.heap[id].bytes.clear();
    op.world.heap[id].claims.clear();
  }
}

void load(const Operation &op) {
  auto &source = llvm::cast<llvm::LoadInst>(*op.step.source);
  op.world.heap.decode(behind(op, 0, storeSize(op, &source), source.getAlign(), reading),
                       op.step.leaves, op.result());
  if (op.step.promises && op[0][0].object &&
      (source.hasMetadata(llvm::LLVMContext::MD_invariant_load) ||
       source.hasMetadata("amdgpu.noclobber")))
    assumeConstant(op.world.heap[op[0][0].object]);
}

/// `llvm.nvvm.ldu` and its kin, whose second operand is the alignment.
void loadConstant(const Operation &op) {
  op.requireUniform(0);
  llvm::Align alignment(llvm::bit_ceil(op.number(1)));
  op.world.heap.decode(behind(op, 0, storeSize(op, op.step.source), alignment, reading),
                       op.step.leaves, op.result());
  Object &object = op.world.heap[op[0][0].object];
  if (object.address.space != Space::Global)
    stop(Stop::UndefinedBehaviour, "a load from global memory is given other memory");
  assumeConstant(object);
}

void store(const Operation &op) {
  auto &source = llvm::cast<llvm::StoreInst>(*op.step.source);
  Heap::encode(op[0], op.step.leaves,
               behind(op, 1, storeSize(op, source.getValueOperand()), source.getAlign(), writing));
}

/// The elements of a masked load, store, gather or scatter. Its operands are the pointers and the
/// mask, after the value of a store and before the value that a load's other elements keep.
void accessMasked(const Operation &op) {
  bool stores = op.variant();
  unsigned pointers = stores, mask = pointers + 1;
  const Operand &values = op.step.operands[stores ? 0 : 2];
  unsigned width = op.valuesOf(values)[0].width();
  if (width < 8 || !llvm::isPowerOf2_32(width))
    stop(Stop::Unsupported, "a masked access with odd elements");
  Leaf leaf{values.type, 0, width};
  llvm::Align alignment =
      llvm::cast<llvm::CallBase>(op.step.source)->getParamAlign(pointers).valueOrOne();
  bool scattered = op.step.source->getOperand(pointers)->getType()->isVectorTy();
  for (auto [index, value] : llvm::enumerate(op.valuesOf(values))) {
    if (!stores)
      op.result()[index] = value;
    if (decided(op[mask][index], "a mask").isZero())
      continue;
    Datum pointer = op[pointers][scattered ? index : 0];
    uint64_t offset = scattered ? 0 : index * width / 8;
    pointer.bits += offset;
    llvm::MutableArrayRef<Byte> bytes =
        op.access(pointer, op.step.operands[pointers].type, width / 8,
                  llvm::commonAlignment(alignment, offset), stores ? writing : reading);
    if (stores)
      Heap::encode(value, leaf, bytes);
    else
      op.world.heap.decode(bytes, leaf, op.result()[index]);
  }
}

/// The length of a `memcpy` or `memset`, which is charged as that many steps.
uint64_t length(const Operation &op) {
  uint64_t size = op.number(2);
  op.lane.steps += std::min<uint64_t>(size, 1 << 20) / 4;
  return size;
}

void copy(const Operation &op) {
  auto &source = llvm::cast<llvm::MemTransferInst>(*op.step.source);
  uint64_t size = length(op);
  llvm::ArrayRef<Byte> from = behind(op, 1, size, source.getSourceAlign().valueOrOne(), reading);
  llvm::MutableArrayRef<Byte> to = behind(op, 0, size, source.getDestAlign().valueOrOne(), writing);
  bool mayOverlap = op.variant();
  if (!mayOverlap && op[0][0].object == op[1][0].object && from.begin() != to.begin() &&
      from.begin() < to.end() && to.begin() < from.end())
    stop(Stop::UndefinedBehaviour, "the ranges of a memcpy overlap");
  llvm::copy(from.vec(), to.begin());
}

void fill(const Operation &op) {
  auto &source = llvm::cast<llvm::MemSetInst>(*op.step.source);
  Byte byte;
  Heap::encode(op[1], Leaf{op.step.operands[1].type, 0, 8}, byte);
  op.lane.usedUndefined |= byte.undef;
  llvm::fill(behind(op, 0, length(op), source.getDestAlign().valueOrOne(), writing), byte);
}

struct Update {
  AtomicRMWInst::BinOp operation;
  const char *meaning;
  /// The operation that stands for all that commute with this one, if it commutes.
  std::optional<AtomicRMWInst::BinOp> family;
};

constexpr Update updates[] = {
    {AtomicRMWInst::Add, "add", AtomicRMWInst::Add},
    {AtomicRMWInst::Sub, "sub", AtomicRMWInst::Add},
    {AtomicRMWInst::And, "and", AtomicRMWInst::And},
    {AtomicRMWInst::Or, "or", AtomicRMWInst::Or},
    {AtomicRMWInst::Xor, "xor", AtomicRMWInst::Xor},
    {AtomicRMWInst::Max, "llvm.smax", AtomicRMWInst::Max},
    {AtomicRMWInst::Min, "llvm.smin", AtomicRMWInst::Min},
    {AtomicRMWInst::UMax, "llvm.umax", AtomicRMWInst::UMax},
    {AtomicRMWInst::UMin, "llvm.umin", AtomicRMWInst::UMin},
    {AtomicRMWInst::USubSat, "llvm.usub.sat", AtomicRMWInst::USubSat},
    {AtomicRMWInst::FAdd, "fadd"},
    {AtomicRMWInst::FSub, "fsub"},
    {AtomicRMWInst::FMax, "llvm.maxnum"},
    {AtomicRMWInst::FMin, "llvm.minnum"},
    {AtomicRMWInst::FMaximum, "llvm.maximum"},
    {AtomicRMWInst::FMinimum, "llvm.minimum"},
};

/// The updates that are no other operation of the IR.
Datum updateSpecially(AtomicRMWInst::BinOp operation, const Datum &found, const Datum &operand) {
  if (operation == AtomicRMWInst::Xchg)
    return operand;
  if (!found.exact() || !operand.exact())
    return Datum::poisoned(found.width());
  const llvm::APInt &old = found.bits, &value = operand.bits;
  switch (operation) {
  case AtomicRMWInst::Nand:
    return Datum::of(~(old & value));
  case AtomicRMWInst::UIncWrap:
    return old.uge(value) ? Datum::of(found.width(), 0) : Datum::of(old + 1);
  case AtomicRMWInst::UDecWrap:
    return Datum::of(old.isZero() || old.ugt(value) ? value : old - 1);
  case AtomicRMWInst::USubCond:
    return Datum::of(old.uge(value) ? old - value : old);
  default:
    stop(Stop::Unsupported, "atomicrmw " + AtomicRMWInst::getOperationName(operation));
  }
}

void update(const Operation &op) {
  auto &source = llvm::cast<AtomicRMWInst>(*op.step.source);
  const Update *row = llvm::find_if(
      updates, [&](const Update &each) { return each.operation == source.getOperation(); });
  bool listed = row != std::end(updates);
  uint64_t size = storeSize(op, &source);
  Access access{.reads = true, .writes = true, .atomic = true, .observed = !source.use_empty()};
  if (listed && row->family && size <= 8 && source.getAlign() >= size)
    access.commutes = *row->family * 4 + llvm::Log2_64(size);
  llvm::MutableArrayRef<Byte> bytes = behind(op, 0, size, source.getAlign(), access);
  op.world.heap.decode(bytes, op.step.leaves, op.result());

  // Atomics need not follow the thread's denormal mode.
  FloatRules rules = op.step.rules;
  rules.mayFlush = true;
  llvm::SmallVector<Datum, 2> stored;
  for (auto [found, operand] : llvm::zip(op.result(), op[1])) {
    // The emitted code may be a loop that compares what it found.
    op.lane.usedUndefined |= found.undef || operand.undef;
    if (found.undef)
      stop(Stop::Undetermined, "an atomic update finds undefined memory");
    stored.push_back(listed
                         ? combine(op, row->meaning, op.step.result.type, {&found, &operand}, rules)
                         : updateSpecially(source.getOperation(), found, operand));
    if (op.world.atomicOrderShows && op.world.heap[op[0][0].object].owner == everyLane)
      found = Datum::unknown(found.width());
  }
  Heap::encode(stored, op.step.leaves, bytes);
}

void compareAndExchange(const Operation &op) {
  auto &source = llvm::cast<llvm::AtomicCmpXchgInst>(*op.step.source);
  Heap &heap = op.world.heap;
  llvm::ArrayRef<Leaf> leaf = op.step.leaves.take_front();
  llvm::MutableArrayRef<Byte> bytes =
      behind(op, 0, storeSize(op, source.getNewValOperand()), source.getAlign(),
             {.reads = true, .writes = true, .atomic = true});
  heap.decode(bytes, leaf, op.result().take_front());
  bool succeeds = decided(heap.visible(op.result()[0]), "what a cmpxchg finds") ==
                  decided(heap.visible(op[1][0]), "what a cmpxchg expects");
  if (succeeds && source.isWeak() && op.world.weakExchanges++ == 0)
    succeeds = !op.world.failWeakExchange;
  op.lane.usedUndefined |= op[2][0].undef;
  if (succeeds)
    Heap::encode(op[2], leaf, bytes);
  op.result()[1] = Datum::of(1, succeeds);
}

void assume(const Operation &op) {
  for (const auto &bundle : llvm::cast<llvm::CallBase>(op.step.source)->bundle_op_infos()) {
    if (bundle.Tag->getKey() == "ignore")
      continue;
    if (bundle.Tag->getKey() != "align" || bundle.End - bundle.Begin != 2)
      stop(Stop::Unsupported, "llvm.assume with a bundle other than align");
    uint64_t alignment = op.number(bundle.Begin + 1);
    if (!llvm::isPowerOf2_64(alignment) ||
        !isAligned(op.world, op[bundle.Begin][0], op.step.operands[bundle.Begin].type,
                   llvm::Align(alignment)))
      stop(Stop::UndefinedBehaviour, "an assumption is false");
  }
  if (decided(op[0][0], "an assumption").isZero())
    stop(Stop::UndefinedBehaviour, "an assumption is false");
}

void trap(const Operation &) { stop(Stop::UndefinedBehaviour, "it traps"); }

} // namespace

Datum pushObject(World &world, Lane &lane, Object object, llvm::Type *pointerType) {
  PointerKind kind = world.kindOf(pointerType);
  object.address.space = kind.form == PointerKind::Generic ? Space::Private : kind.space;
  object.owner = lane.id;
  uint32_t id = world.heap.add(std::move(object));
  lane.frames.back().stackObjects.push_back(id);
  Datum pointer = Datum::of(
      kind.encode(world.heap[id].address, world.layout.getPointerTypeSizeInBits(pointerType)));
  pointer.object = id;
  return pointer;
}

llvm::MutableArrayRef<Byte> Operation::access(const Datum &pointer, const llvm::Type *pointerType,
                                              uint64_t size, llvm::Align alignment,
                                              Access access) const {
  if (size == 0)
    return {};
  PointerKind kind = world.kindOf(pointerType);
  Address address = kind.decode(decided(pointer, "an address"));
  if (!pointer.object)
    stop(Stop::UndefinedBehaviour, "an access is outside every object");
  Object &object = world.heap[pointer.object];
  uint64_t offset = address.offset - object.address.offset;
  bool isBuffer = pointer.width() > 64;
  if (address.space != object.address.space || size > object.size || offset > object.size - size ||
      (isBuffer && !withinDescriptor(pointer.bits, size)))
    stop(Stop::UndefinedBehaviour, "an access is out of bounds");
  if (!object.alive)
    stop(Stop::UndefinedBehaviour, "an access is outside its object's lifetime");
  if (!llvm::isAligned(alignment, address.offset) ||
      (object.hidden && object.alignment < alignment.value()))
    stop(Stop::UndefinedBehaviour, "an access is misaligned");
  if (object.owner != everyLane && object.owner != lane.id)
    stop(Stop::Race, "a lane reaches another's memory");
  if (access.writes && (object.readOnly || kind.constant))
    stop(Stop::UndefinedBehaviour, "a store changes constant memory");
  object.written |= access.writes;
  if (kind.constant || object.assumedConstant)
    assumeConstant(object);
  if (access.reads && !object.hidden)
    noteInput(lane, pointer.object - world.heap.firstInputId(), offset, size);
  // Any function may read constant memory.
  if (!kind.constant)
    checkAccess(*this, pointer.object, access);
  llvm::MutableArrayRef<Byte> bytes = world.heap.contents(object, offset, size);
  if (checkAliasing(*this, object, offset, size, access))
    assumeConstant(object);
  if (world.lanes > 1 && object.owner == everyLane && !object.readOnly)
    world.atomicOrderShows |= world.heap.noteAccess(object, offset, size, lane.id, access);
  return bytes;
}

llvm::ArrayRef<Meaning> memoryMeanings() {
  static const Meaning table[] = {
      {"alloca", allocate},
      {"load", load},
      {"store", store},
      {"atomicrmw", update},
      {"cmpxchg", compareAndExchange},
      {"fence", nothing},
      {"llvm.masked.load", accessMasked, false},
      {"llvm.masked.gather", accessMasked, false},
      {"llvm.masked.store", accessMasked, true},
      {"llvm.masked.scatter", accessMasked, true},
      {"llvm.stacksave", saveStack},
      {"llvm.stackrestore", restoreStack},
      {"llvm.memcpy", copy, false},
      {"llvm.memcpy.inline", copy, false},
      {"llvm.memmove", copy, true},
      {"llvm.memset", fill},
      {"llvm.memset.inline", fill},
      {"llvm.lifetime.start", setLifetime, true},
      {"llvm.lifetime.end", setLifetime, false},
      {"llvm.nvvm.ldu.global", loadConstant},
      {"llvm.nvvm.ldu.global.i", loadConstant},
      {"llvm.nvvm.ldu.global.p", loadConstant},
      {"llvm.assume", assume},
      {"llvm.donothing", nothing},
      {"llvm.sideeffect", nothing},
      {"llvm.prefetch", nothing},
      {"llvm.experimental.noalias.scope.decl", nothing},
      {"llvm.trap", trap},
      {"llvm.debugtrap", trap},
      {"llvm.ubsantrap", trap},
  };
  return table;
}

} // namespace lanefuzz::ir
