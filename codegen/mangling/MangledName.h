// Finds and rewrites the address-space qualifiers in Itanium-mangled names.
//
// Only the qualifier tokens change. Substitutions are never renumbered: Clang
// gives a qualified type its slot even when it spells no qualifier.

#ifndef GPUIR_CODEGEN_MANGLING_MANGLEDNAME_H
#define GPUIR_CODEGEN_MANGLING_MANGLEDNAME_H

#include "codegen/mangling/AddressMap.h"

namespace gpuir {

/// \p Text with the logical qualifiers of every mangled name in it spelled as
/// \p Map says. The name may be part of a longer one, as in `__func__._Z1fv`.
Expected<std::string> respell(StringRef Text, const AddressMap &Map);

/// How to read names that are spelled in a map which cannot be inverted.
struct Reading {
  AddressMap From;
  /// In OpenCL every pointer has an address space, spelled or not, and `U3AS1`
  /// stands for a named one. Elsewhere only numbered spaces occur.
  bool OpenCL = true;
  /// Whether `this` and template arguments may have address spaces too.
  bool CPlusPlus = false;
  /// Logical qualifiers that cannot be meant.
  std::vector<std::string> Excluded;
  /// The logical qualifier that is meant wherever it is one of several.
  std::string Preferred;
  /// The map that the name is headed for. An ambiguity that leaves no trace in
  /// it is no error: that part of the name stays as it is.
  std::optional<AddressMap> To;
};

/// The inverse of respell(). Fails if \p Text can be read in several ways.
Expected<std::string> toLogical(StringRef Text, const Reading &How);

/// Whether \p Name holds the logical qualifier of a named address space.
bool hasLogicalQualifier(StringRef Name);

/// Like llvm::demangle(), but also reads methods with an address space.
std::string demangle(StringRef Name);

} // namespace gpuir

#endif // GPUIR_CODEGEN_MANGLING_MANGLEDNAME_H
