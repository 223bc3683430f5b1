// Takes device functions from the last compilation of a source, in place of
// instantiating them again. See docs/cache.md.
//
// The code of a closed function (see HeaderScope.h) comes from the headers
// alone, unless the rest of the source declares something that it could find,
// or has a class define a friend for it. So a compilation stores the IR of
// those that it has emitted. The next gives each of them a *stub*, a body that
// does nothing, which leaves all else about the function to Clang. Then it puts
// the stored IR in the stubs' place.
//
// A body does more than give code, and a stub does none of that:
// - It may cause a message, or declare something `extern`. Such a function gets
//   no stub.
// - It may name a kernel or a device variable, and so have it emitted. The
//   functions that were the first to do so get no stub, and the new module must
//   have all such symbols that the old one had.
// - It completes classes, which shows in the size and alignment that references
//   to them are given. The new unit must still use each class that the code
//   generator has asked about, or the function that has completed it.
//
// The same checks let it skip the functions that the device has not called,
// where InstantiationSkipper could not show them to be harmless.

#ifndef GPUIR_FRONTEND_SNAPSHOT_CODEREUSER_H
#define GPUIR_FRONTEND_SNAPSHOT_CODEREUSER_H

#include "frontend/snapshot/EffectTracker.h"
#include "frontend/snapshot/HeaderScope.h"
#include "frontend/snapshot/StoredCode.h"
#include "llvm/ADT/SetVector.h"
#include <deque>

namespace clang {
class CodeGenerator;
} // namespace clang

namespace gpuir {

/// Where a class's `operator()` is defined.
struct CallOperator {
  std::string File;
  unsigned Line = 0;
  bool IsInMainFile = false;
  bool IsInSystemHeader = false;

  /// Nothing if \p D is no such operator.
  static std::optional<CallOperator> of(const clang::Decl *D);
  auto operator<=>(const CallOperator &) const = default;
};
GPUIR_FIELDS(CallOperator, File, Line, IsInMainFile, IsInSystemHeader)

/// What a compilation leaves for the next. Symbols are known by hashes of their
/// names, and declarations by those that HeaderScope gives them.
struct StoredUnit {
  struct Definition {
    /// Zero unless the function may get a stub.
    uint64_t Function = 0;
    std::optional<CallOperator> Operator;
    /// The operator's class.
    uint64_t Class = 0;
  };
  /// Each symbol of the code.
  std::map<uint64_t, Definition> Definitions;
  /// The functions that the device has not called, and that can be skipped
  /// where a stub would do.
  std::vector<uint64_t> Idle;
  struct Root {
    /// In `llvm.compiler.used` or `llvm.used`.
    bool IsListed = false;
    bool IsUsedByHost = false;

    auto operator<=>(const Root &) const = default;
  };
  /// The closed symbols that were emitted for their own sake.
  std::map<uint64_t, Root> Roots;
  /// The functions that must be asked for, and the classes that must be
  /// complete.
  std::vector<uint64_t> Required;
  /// The names that the functions may look up by their arguments.
  std::vector<std::string> LookedUp;
  /// Stubs have failed in a way that a later compilation would repeat.
  bool IsRevoked = false;
  StoredCode Code;
};
GPUIR_FIELDS(StoredUnit::Definition, Function, Operator, Class)
GPUIR_FIELDS(StoredUnit::Root, IsListed, IsUsedByHost)
GPUIR_FIELDS(StoredUnit, Definitions, Idle, Roots, Required, LookedUp,
             IsRevoked, Code)

/// Follows a unit from the end of its headers on.
class CodeReuser {
public:
  CodeReuser(clang::Sema &S, clang::CodeGenerator &Generator,
             HeaderScope &Headers)
      : S(S), Generator(Generator), Headers(Headers) {}

  /// To be called before the instantiations at the end of the unit. \p Key
  /// stands for the headers, the source's name and its command.
  void start(std::string Key, bool MayUseStubs);
  /// \p F is to be instantiated, unless it is skipped.
  void noteRequest(const clang::FunctionDecl &F);
  /// Whether \p F is to be skipped, unless the device calls it.
  bool skips(const clang::FunctionDecl &F);
  /// Whether \p F, which Sema is instantiating, is to get a stub.
  bool takesStub(const clang::FunctionDecl &F);
  void noteDefinition(const clang::TagDecl &Class);
  void noteUse(const clang::FunctionDecl &F);
  void noteUse(const clang::VarDecl &Variable);
  /// The code generator has asked whether \p Class is complete.
  void noteQuery(const clang::TagDecl &Class, bool IsComplete);

  bool hasRequests() const { return !Requested.empty(); }
  bool isInUse() const { return HasSkips || !Stubs.empty(); }
  /// These two return false if the unit is to be compiled again, without stubs.
  bool replaceStubs();
  /// For the module in its canonical form. \p MayDiffer tells whether it has
  /// failed the checks for skipped instantiations.
  bool confirm(bool MayDiffer);
  /// Of those that have come with stored code, the first.
  std::optional<CallOperator> findOperator(const clang::CXXRecordDecl &Class);

  /// Chooses what store() is to keep. \p Noisy are the functions that lead to
  /// messages. \p Uncalled could be skipped but for their effects.
  void choose(const EffectTracker::DeclSet &Noisy,
              ArrayRef<const clang::FunctionDecl *> Uncalled,
              std::vector<std::string> LookedUp);
  /// To be called once the module has its places. It needs no AST.
  void store(llvm::Module &M);

private:
  using FunctionHashes = llvm::DenseMap<const llvm::Value *, uint64_t>;

  const clang::Decl *declOf(const llvm::GlobalValue &Symbol) const;
  /// Zero for what is open.
  uint64_t hashOf(const clang::Decl &D);
  /// Returns false. Unless it is \p ForGood, the next attempt stores the code
  /// that the source has now.
  bool refute(bool ForGood) const;
  void keepInstantiating();
  void noteCName(const clang::NamedDecl &D);
  bool hasRequired();
  bool keepsSameVariables();
  bool moduleMayShowStubs() const;
  decltype(StoredUnit::Roots) findRoots();
  TypeKeys findTypeKeys();
  bool canBeStored(const llvm::GlobalValue &Symbol);
  void keepStorable(FunctionHashes &Functions);
  bool mayBeLeftOut(const clang::FunctionDecl &F,
                    const EffectTracker::DeclSet &Noisy) const;
  FunctionHashes findStubbable(const EffectTracker::DeclSet &Noisy);
  StoredUnit::Definition describe(const llvm::GlobalValue &Symbol);
  std::vector<uint64_t> findRequired();

  clang::Sema &S;
  clang::CodeGenerator &Generator;
  HeaderScope &Headers;

  std::string Key;
  StoredUnit Old;
  llvm::DenseSet<uint64_t> Stubbable;
  llvm::SetVector<const clang::FunctionDecl *> Stubs;
  bool HasSkips = false;
  llvm::DenseMap<uint64_t, CallOperator> Operators;
  TypeKeys Keys;

  /// The closed functions that have waited for their instantiation.
  EffectTracker::DeclSet Requested;
  /// Each class that has been instantiated, and the outermost of those
  /// functions that has led to it, or null.
  std::deque<std::pair<const clang::TagDecl *, const clang::Decl *>> Classes;
  /// Those of which the code generator has asked whether they are complete.
  llvm::DenseSet<const clang::TagDecl *> Queried;
  /// A closed class is not. Any body might have completed it.
  bool HasIncomplete = false;
  /// The functions that were the first to name a kernel or a variable.
  EffectTracker::DeclSet FirstToName;
  /// To Sema, what two namespaces declare `extern "C"` are two things.
  llvm::StringMap<EffectTracker::DeclSet> ByCName;

  std::optional<StoredUnit> New;
  Part Chosen;
};

} // namespace gpuir

#endif // GPUIR_FRONTEND_SNAPSHOT_CODEREUSER_H
