// Writes a part of a module as bitcode of its own, which is the part's key in
// the cache. So it leaves out what an edit elsewhere would change: the places
// of symbols, the name of the source, and the numbers in the names of types and
// of local variables (`%struct.Pair.7`, `@.str.12`).
//
// Nothing is cloned. The symbols move into a module for as long as it takes to
// write that.

#ifndef GPUIR_CODEGEN_PARTS_PARTWRITER_H
#define GPUIR_CODEGEN_PARTS_PARTWRITER_H

#include "codegen/parts/Partition.h"

namespace llvm {
class DICompileUnit;
} // namespace llvm

namespace gpuir {

/// What a part's bitcode has by number, as the whole module has it.
struct PartIndex {
  std::vector<std::string> LocalVariables;
  std::vector<llvm::StructType *> Types;
  std::vector<llvm::DICompileUnit *> CompileUnits;

  /// The name that a symbol of the part has in the whole module.
  std::string realName(const llvm::GlobalValue &Symbol) const;
};

/// In a part, local variable N has this prefix and that number for a name.
inline constexpr StringRef LocalVariablePrefix = "gpuir.local.";
/// The named metadata that has a value of each type of the index.
inline constexpr StringRef TypeListName = "gpuir.types";

/// The module is empty while this object lives.
class PartWriter {
public:
  /// Which places the bitcode has after all.
  enum class Places : uint8_t { None, OfDefinitions };
  explicit PartWriter(llvm::Module &M, Places Kept = Places::None);
  PartWriter(const PartWriter &) = delete;
  PartWriter &operator=(const PartWriter &) = delete;
  ~PartWriter();

  /// For the optimiser, whose result is to be read back with \p Index.
  std::string writeToOptimize(const Part &Symbols, PartIndex &Index);
  /// For the back end, which needs the final names.
  std::string writeToGenerate(const Part &Symbols);

private:
  std::string write(const Part &Symbols, PartIndex *Index);
  void addNamedMetadata(llvm::Module &To) const;

  llvm::Module &M;
  llvm::SmallPtrSet<const llvm::GlobalValue *, 8> Listed;
  std::vector<std::pair<llvm::GlobalObject *, llvm::MDNode *>> Hidden;
  std::vector<llvm::GlobalValue *> Order;
  llvm::SmallPtrSet<const llvm::GlobalValue *, 8> Exported;
  std::vector<std::pair<llvm::StructType *, std::string>> TypeNames;
};

/// \p Symbol is a function or a variable, and in no module.
void appendSymbol(llvm::Module &M, llvm::GlobalValue &Symbol);

/// Bitcode without the symbol table that only linkers read.
std::string writePart(const llvm::Module &M, bool KeepsUseOrder);
Expected<std::unique_ptr<llvm::Module>> readPart(StringRef Bitcode,
                                                 llvm::LLVMContext &Context);

} // namespace gpuir

#endif // GPUIR_CODEGEN_PARTS_PARTWRITER_H
