// Spells a module's logical names as an address map says.

#ifndef GPUIR_CODEGEN_MANGLING_APPLYMAP_H
#define GPUIR_CODEGEN_MANGLING_APPLYMAP_H

#include "codegen/Record.h"

namespace gpuir {

/// Where two of the user's overloads would get one name, the `target` map keeps
/// the logical qualifier of the private one and warns. Any other map fails.
/// Returns every symbol whose name changed.
Expected<Renames> applyAddressMap(llvm::Module &M, const AddressMap &Map);

} // namespace gpuir

#endif // GPUIR_CODEGEN_MANGLING_APPLYMAP_H
