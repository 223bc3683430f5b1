// Links units into one module without losing a body.
//
// llvm::Linker keeps the first of two same-named comdats, whatever they hold.
// Here every definition first enters the module, and then each name is settled:
//
//   private to its unit     all stay; where names clash, each gets a suffix
//   template or inline      true duplicates merge; the others get a suffix
//   anything else           two definitions are an error

#ifndef GPUIR_CODEGEN_LINK_MERGE_H
#define GPUIR_CODEGEN_LINK_MERGE_H

#include "codegen/Record.h"
#include "codegen/Unit.h"

namespace gpuir {

struct MergedModule {
  std::unique_ptr<llvm::Module> IR;
  /// For each unit, the name that each of its symbols has now, changed or not.
  std::vector<Renames> Names;
};

/// Takes the modules of \p Units. The result does not depend on their order.
Expected<MergedModule> mergeUnits(llvm::MutableArrayRef<Unit> Units);

} // namespace gpuir

#endif // GPUIR_CODEGEN_LINK_MERGE_H
