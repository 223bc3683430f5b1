// Which of LLVM's structures the code generator has made for which class.
//
// Relies on: the linker routing two functions through this file (--wrap). If
// Clang comes to call them from their own files, stored code gets copies of its
// types, and test/lit/cache/stored-code.test fails.

#ifndef GPUIR_FRONTEND_INTERNALS_RECORDTYPES_H
#define GPUIR_FRONTEND_INTERNALS_RECORDTYPES_H

#include "codegen/Support.h"

namespace clang {
class RecordDecl;
} // namespace clang

namespace llvm {
class StructType;
} // namespace llvm

namespace gpuir {

struct RecordType {
  const clang::RecordDecl *Record;
  llvm::StructType *Type;
  /// It is for the class as a base of another, without the padding at its end.
  bool IsBase;
};

/// All that this process has laid out so far.
ArrayRef<RecordType> recordTypes();

} // namespace gpuir

#endif // GPUIR_FRONTEND_INTERNALS_RECORDTYPES_H
