// The mechanical half of linking: all units' symbols moved into one module,
// with nothing bound and nothing dropped.

#ifndef GPUIR_CODEGEN_LINK_CONCATENATE_H
#define GPUIR_CODEGEN_LINK_CONCATENATE_H

#include "codegen/Unit.h"
#include "llvm/IR/ValueHandle.h"

namespace gpuir {

/// A symbol of one unit, in the concatenated module.
struct UnitSymbol {
  /// Follows the symbol when it is bound to another.
  llvm::WeakTrackingVH Handle;
  /// The name that it had in its unit.
  std::string Name;
  size_t UnitIndex;
  bool HadComdat;
  /// Whether the unit's record calls it private.
  bool Private;
  /// Whether it is a declaration that the driver would satisfy.
  bool FromDriver;
  /// The list, such as `llvm.used`, that kept it alive.
  enum class UsedList : uint8_t {
    None,
    Compiler,
    Linker
  } Used = UsedList::None;

  llvm::GlobalValue &value() const {
    return *llvm::cast<llvm::GlobalValue>(Handle->stripPointerCasts());
  }
};

struct Concatenation {
  /// Its symbols have meaningless names, no comdats and no `llvm.used`.
  std::unique_ptr<llvm::Module> IR;
  std::vector<UnitSymbol> Symbols;
};

/// Takes the modules of \p Units, in the order of the indices in \p Order.
Expected<Concatenation> concatenate(llvm::MutableArrayRef<Unit> Units,
                                    ArrayRef<size_t> Order);

} // namespace gpuir

#endif // GPUIR_CODEGEN_LINK_CONCATENATE_H
