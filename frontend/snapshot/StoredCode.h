// The IR of a source's closed device functions, as the cache keeps it from one
// compilation to the next: see CodeReuser.h.

#ifndef GPUIR_FRONTEND_SNAPSHOT_STOREDCODE_H
#define GPUIR_FRONTEND_SNAPSHOT_STOREDCODE_H

#include "codegen/parts/Partition.h"
#include "frontend/support/Serialization.h"

namespace gpuir {

/// Tells a structure from the others in any compilation with the same headers.
/// One that has no entry belongs to one function, as the arguments of a
/// `printf` do.
using TypeKeys = llvm::DenseMap<llvm::StructType *, uint64_t>;

class StoredCode {
public:
  StoredCode() = default;
  /// \p Symbols of \p M must hold all that they refer to.
  StoredCode(llvm::Module &M, const Part &Symbols, const TypeKeys &Keys);

  /// Puts the stored definitions in the place of \p Stubs, and adds what they
  /// need and \p M lacks. \p Keys gets the new types. Returns false, and leaves
  /// \p M of no use, if the two disagree about a symbol or a type.
  bool replace(ArrayRef<llvm::Function *> Stubs, llvm::Module &M,
               TypeKeys &Keys) const;

  struct Structure {
    /// Zero if it has none.
    uint64_t Key = 0;
    std::string Stem;
  };
  /// These two are the PartIndex of the bitcode.
  std::vector<Structure> Types;
  std::vector<std::string> LocalVariables;
  std::string Bitcode;
};
GPUIR_FIELDS(StoredCode::Structure, Key, Stem)
GPUIR_FIELDS(StoredCode, Types, LocalVariables, Bitcode)

} // namespace gpuir

#endif // GPUIR_FRONTEND_SNAPSHOT_STOREDCODE_H
