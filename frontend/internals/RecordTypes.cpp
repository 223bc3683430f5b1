#include "frontend/internals/RecordTypes.h"
#include "frontend/internals/Wrap.h"

using namespace llvm;
using namespace clang;

// NOLINTBEGIN(misc-use-internal-linkage): the linker refers to the wrappers.
namespace gpuir {

static std::vector<RecordType> *LaidOut = nullptr;

static void note(const RecordType &New) {
  if (!LaidOut)
    LaidOut = new std::vector<RecordType>;
  LaidOut->push_back(New);
}

ArrayRef<RecordType> recordTypes() {
  return LaidOut ? ArrayRef(*LaidOut) : ArrayRef<RecordType>();
}

struct TypeConverter;
/// It stands for a class whose header is not installed, and is only passed on.
struct RecordLayout {};

GPUIR_WRAP(GPUIR_LAY_OUT_RECORD, std::unique_ptr<RecordLayout>, LayOutRecord,
           TypeConverter &Types, const RecordDecl *Record, StructType *Type) {
  note({Record, Type, /*IsBase=*/false});
  return clangsLayOutRecord(Types, Record, Type);
}

/// Only for the type of a base is this called from another file.
GPUIR_WRAP(GPUIR_NAME_RECORD, void, NameRecord, TypeConverter &Types,
           const RecordDecl *Record, StructType *Type, StringRef Suffix) {
  note({Record, Type, /*IsBase=*/true});
  clangsNameRecord(Types, Record, Type, Suffix);
}

} // namespace gpuir
// NOLINTEND(misc-use-internal-linkage)
