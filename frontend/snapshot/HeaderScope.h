// Divides a translation unit into its headers, which is all before a boundary,
// and the rest; and tells which templates can have nothing to do with the rest.

#ifndef GPUIR_FRONTEND_SNAPSHOT_HEADERSCOPE_H
#define GPUIR_FRONTEND_SNAPSHOT_HEADERSCOPE_H

#include "codegen/Support.h"
#include "clang/AST/Decl.h"
#include "llvm/ADT/StringSet.h"

namespace gpuir {

class HeaderScope {
public:
  /// The preprocessor stands at \p MainFileOffset now.
  HeaderScope(const clang::SourceManager &Sources, unsigned MainFileOffset);

  /// What the compiler has declared itself counts as the headers'.
  bool contains(clang::SourceLocation Place) const;
  /// The bytes of the files and macro expansions that the rest has had so far.
  unsigned sizeOfLaterHeaders() const;

  /// An entity is closed if the headers declare it and all of its template
  /// arguments. `std::vector<int>::size` is, and `std::vector<Mine>::size` is
  /// not.
  enum Closedness : uint8_t { Open, Unknown, Closed };
  struct Description {
    Closedness Is = Closed;
    /// Tells it from the other closed entities.
    uint64_t Hash = 0;

    void add(const Description &Part);
  };
  Description describe(const clang::Decl &D);

  /// Whether a closed template could find anything that the rest of the unit
  /// declares, given the names that such templates look up by their arguments.
  bool canSeeRest(const clang::DeclContext &Scope,
                  const llvm::StringSet<> &LookedUp) const;
  /// Stands among those for a name that is never looked up in the global
  /// namespace.
  static std::string notGlobal(clang::DeclarationName Name) {
    return "*::" + Name.getAsString();
  }

private:
  uint64_t hashOf(clang::SourceLocation Place);
  Description describeAnew(const clang::Decl &D);
  Description describe(clang::QualType Written);
  Description describe(const clang::TemplateArgument &Argument);
  Description describe(ArrayRef<clang::TemplateArgument> Arguments);
  bool contains(const clang::Decl *D) const {
    return D && contains(D->getLocation());
  }
  bool changesHeaders(const clang::Decl &D) const;
  bool isVisible(const clang::Decl &D, const llvm::StringSet<> &LookedUp) const;

  const clang::SourceManager &Sources;
  /// The encoded locations from RestBegin up to MainEnd, and from End on, are
  /// the rest's.
  unsigned RestBegin;
  unsigned MainEnd;
  unsigned End;
  llvm::DenseMap<const clang::Decl *, Description> Known;
  /// For a file or a macro's expansion, a hash of how the parser has come to
  /// it.
  llvm::DenseMap<clang::FileID, uint64_t> Ways;
};

} // namespace gpuir

#endif // GPUIR_FRONTEND_SNAPSHOT_HEADERSCOPE_H
