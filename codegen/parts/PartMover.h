// Moves symbols out of a part that has been read back, with the whole module's
// types in the place of the part's own.
//
// LLVM's IRMover would take a structure for any other with the same fields, and
// so give `%struct.Pair` where the source has a `float2`.

#ifndef GPUIR_CODEGEN_PARTS_PARTMOVER_H
#define GPUIR_CODEGEN_PARTS_PARTMOVER_H

#include "codegen/parts/PartWriter.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

namespace gpuir {

class PartMover final : private llvm::ValueMapTypeRemapper {
public:
  /// Where \p Index has a null type, the module gets a new one, without a name.
  PartMover(llvm::Module &To, llvm::Module &Part, const PartIndex &Index);

  /// Returns the new symbol, which has no name, and no definition until
  /// finish().
  llvm::GlobalObject &move(llvm::GlobalObject &Symbol);
  /// Has what is moved refer to \p Known in the place of \p Symbol.
  void bind(const llvm::GlobalObject &Symbol, llvm::GlobalValue &Known) {
    Values[&Symbol] = &Known;
  }
  void finish();

  llvm::Type *remapType(llvm::Type *From) override;
  /// The part's own types, in the order of the index.
  ArrayRef<llvm::StructType *> listedTypes() const { return Listed; }

private:
  llvm::Module &To;
  std::vector<llvm::StructType *> Listed;
  llvm::DenseMap<llvm::Type *, llvm::Type *> Types;
  llvm::ValueToValueMapTy Values;
  std::vector<llvm::GlobalObject *> Moved;
};

} // namespace gpuir

#endif // GPUIR_CODEGEN_PARTS_PARTMOVER_H
