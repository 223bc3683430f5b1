// Recovers the logical names of a module that was spelled in some map.

#ifndef GPUIR_CODEGEN_MANGLING_RESTORENAMES_H
#define GPUIR_CODEGEN_MANGLING_RESTORENAMES_H

#include "codegen/Record.h"
#include "codegen/mangling/MangledName.h"

namespace gpuir {

/// Reads the names of one module: exactly if gpuir wrote it, else by inverting
/// its map.
class NameReader {
public:
  /// \p Stated overrides the map that \p M records, which in turn overrides
  /// \p TargetMap.
  NameReader(const llvm::Module &M, const std::optional<AddressMap> &Stated,
             const AddressMap &TargetMap);

  /// See Reading::Preferred and Reading::To.
  void resolveAmbiguity(StringRef Preferred, const AddressMap &To) {
    How.Preferred = Preferred;
    How.To = To;
  }

  const AddressMap &map() const { return How.From; }
  /// Whether the module lists the logical names of its external symbols.
  bool isExact() const { return Exact; }
  const std::map<std::string, std::string> &recordedNames() const {
    return Known.LogicalNames;
  }

  /// Fails only for an external symbol; a local name that cannot be read stays.
  Expected<std::string> logicalName(const llvm::GlobalValue &Symbol) const;

  /// Gives everything in \p M its logical name.
  Error restore(llvm::Module &M) const;

private:
  Record Known;
  Reading How;
  bool Exact = false;
};

} // namespace gpuir

#endif // GPUIR_CODEGEN_MANGLING_RESTORENAMES_H
