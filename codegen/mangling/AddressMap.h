// How address spaces are spelled in mangled names.
//
// Clang is always asked for *logical* qualifiers (`U8CLglobal`), which lose
// nothing. A map turns them into what a target or a library expects (`U3AS1`,
// or no qualifier at all). It changes names only, never a pointer's type.

#ifndef GPUIR_CODEGEN_MANGLING_ADDRESSMAP_H
#define GPUIR_CODEGEN_MANGLING_ADDRESSMAP_H

#include "codegen/Support.h"
#include <map>

namespace gpuir {

/// The logical qualifiers. `address_space(N)` has the qualifier "AS<N>".
namespace qualifier {
inline constexpr const char *Global = "CLglobal";
inline constexpr const char *Constant = "CLconstant";
inline constexpr const char *Local = "CLlocal";
inline constexpr const char *Generic = "CLgeneric";
inline constexpr const char *Private = "CLprivate";
inline constexpr const char *GlobalDevice = "CLdevice";
inline constexpr const char *GlobalHost = "CLhost";

inline std::string numbered(unsigned Space) {
  return "AS" + std::to_string(Space);
}
inline bool isNumbered(StringRef Qualifier) {
  return Qualifier.starts_with("AS");
}
} // namespace qualifier

struct AddressMap {
  /// The map that spells everything as Clang does for the target.
  static constexpr const char *TargetName = "target";

  std::string Name;
  /// Logical qualifier → its spelling, empty for none. A qualifier that is not
  /// listed stays as it is.
  std::map<std::string, std::string, std::less<>> Spellings;

  StringRef spell(StringRef Qualifier) const {
    auto It = Spellings.find(Qualifier);
    return It == Spellings.end() ? Qualifier : StringRef(It->second);
  }

  /// This map, with \p Defaults' spelling for whatever it leaves out.
  AddressMap over(const AddressMap &Defaults) const {
    AddressMap Complete = *this;
    Complete.Spellings.insert(Defaults.Spellings.begin(),
                              Defaults.Spellings.end());
    return Complete;
  }
};

} // namespace gpuir

#endif // GPUIR_CODEGEN_MANGLING_ADDRESSMAP_H
